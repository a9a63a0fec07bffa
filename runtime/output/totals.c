#include "output/totals.h"

#include "output/selection.h"
#include "particles/motion.h"
#include "shapes/sample.h"

typedef struct request {
    mpmrt_value shape, material, body;
} request;

typedef struct totals {
    motion motion;
    double affine_energy, elastic_energy, heat;
} totals;

#define OBJECT(name)                                                                               \
    { #name, PARAM_VALUE, offsetof(request, name), 0, ANY, "", "a " #name, .kinds = KIND(HANDLE) }

static mpmrt_status find_distances(world *world, const shape *shape, const mpmrt_array *positions,
                                   double *distances) {
    SCRATCH(vector, points, positions->count, world->errors);
    for (size_t row = 0; row < positions->count; row++) {
        points[row] = array_vector(positions, row);
    }
    sampler sampler = {world->gpu, shape, .as_solid = true};
    return sample_distances(sampler, points, positions->count, distances);
}

/* The affine field acts like a cloud of mass whose variance is the kernel's moment D. */
static void add_particle(const settings *settings, const mpmrt_array *fields, size_t row,
                         totals *sum) {
    double mass = array_get(&fields[FIELD_MASS], row, 0);
    vector x = array_vector(&fields[FIELD_POSITION], row);
    motion_add(&sum->motion, mass, x, array_vector(&fields[FIELD_VELOCITY], row));
    sum->elastic_energy += array_get(&fields[FIELD_ELASTIC_ENERGY], row, 0);
    sum->heat += array_get(&fields[FIELD_HEAT], row, 0);
    double b[3][3] = {0}; /* C D */
    for (int k = 0; carries_affine(settings) && k < fields[FIELD_AFFINE].width; k++) {
        int axis = k % x.size;
        double entry = array_get(&fields[FIELD_AFFINE], row, k);
        b[k / x.size][axis] = entry * spline_moment(settings, axis, x.at[axis]);
        sum->affine_energy += 0.5 * mass * entry * b[k / x.size][axis];
    }
    vector spin = {{b[2][1] - b[1][2], b[0][2] - b[2][0], b[1][0] - b[0][1]}, 3};
    sum->motion.angular_momentum = vector_add_scaled(sum->motion.angular_momentum, mass, spin);
}

mpmrt_status totals_report(world *world, const mpmrt_entry *filter, report *report) {
    static const param params[] = {OBJECT(shape), OBJECT(material), OBJECT(body)};
    static const field_name names[] = {FIELD_POSITION, FIELD_VELOCITY,       FIELD_AFFINE,
                                       FIELD_MASS,     FIELD_ELASTIC_ENERGY, FIELD_HEAT};
    int dimension = world->settings.dimension;
    request given = {0};
    const shape *shape = NULL;
    TRY(params_create(PARAM_TABLE("totals", params), world->errors, filter, 0, &given));
    TRY(given.shape.kind ? shape_find(&world->host->registry, given.shape.handle, dimension, &shape)
                         : MPMRT_OK);
    SCOPED(selection_free) selection chosen = {0};
    TRY(selection_read(world, given.material, given.body, names, COUNT_OF(names), &chosen));
    SCRATCH(double, distances, shape ? world->particles.count : 0, world->errors);
    TRY(shape ? find_distances(world, shape, &chosen.fields[FIELD_POSITION], distances) : MPMRT_OK);

    totals sum = {motion_none(dimension)};
    for (size_t row = 0; row < world->particles.count; row++) {
        if (selection_has(&chosen, row) && (!shape || distances[row] <= 0)) {
            add_particle(&world->settings, chosen.fields, row, &sum);
        }
    }
    motion_report(&sum.motion, report);
    report_add(report, "affine_energy", MPMRT_NUMBER(sum.affine_energy));
    report_add(report, "elastic_energy", MPMRT_NUMBER(sum.elastic_energy));
    report_add(report, "heat", MPMRT_NUMBER(sum.heat));
    report_add(report, "potential_energy",
               MPMRT_NUMBER(0 - vector_dot(world->settings.gravity, sum.motion.moment)));
    return MPMRT_OK;
}
