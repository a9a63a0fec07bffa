#include "output/totals.h"

#include <stdlib.h>

#include "base/array.h"
#include "constitutive/material.h"
#include "output/selection.h"
#include "particles/fields.h"
#include "particles/motion.h"
#include "scene/materials/material_object.h"
#include "world/measure.h"

enum { POSITION, VELOCITY, AFFINE, MASS, ELASTIC_ENERGY, HEAT, MATERIAL, BODY, COLUMNS };

typedef struct summed_set {
    mpmrt_value given_shape, given_material, given_body;
    const shape *shape;
    selection selection;
    point_batch batch; /* the particles, and their distances from the shape */
} summed_set;

typedef struct totals {
    motion motion;
    double affine_energy, elastic_energy, heat;
} totals;

#define OBJECT(name)                                                                               \
    {                                                                                              \
#name, PARAM_VALUE, offsetof(summed_set, given_##name), 0, ANY, "", "a " #name,            \
            .kinds = KIND(HANDLE)                                                                  \
    }

static mpmrt_status read_selection(world *world, const mpmrt_entry *filter, summed_set *chosen) {
    static const param params[] = {OBJECT(shape), OBJECT(material), OBJECT(body)};
    const registry *registry = &world->host->registry;
    TRY(params_create(PARAM_TABLE("totals", params), world->errors, filter, 0, chosen));
    if (chosen->given_shape.kind) {
        TRY(shape_find(registry, chosen->given_shape.handle, world->settings.dimension,
                       &chosen->shape));
    }
    return selection_read(world, chosen->given_material, chosen->given_body, &chosen->selection);
}

static bool is_selected(const summed_set *chosen, const mpmrt_array columns[COLUMNS], size_t row) {
    return selection_has(chosen->selection, &columns[MATERIAL], &columns[BODY], row) &&
           (!chosen->shape || chosen->batch.distances[row] <= 0);
}

static mpmrt_status find_distances(world *world, summed_set *chosen, const mpmrt_array *positions) {
    TRY(point_batch_allocate(positions->count, world->errors, &chosen->batch));
    for (size_t row = 0; row < positions->count; row++) {
        chosen->batch.points[row] = array_vector(positions, row);
    }
    sampler sampler = {world->gpu, chosen->shape, .as_solid = true};
    return sample_distances(sampler, chosen->batch.points, positions->count,
                            chosen->batch.distances);
}

/* The affine field acts like a cloud of mass whose variance is the kernel's moment D. */
static void add_particle(const settings *settings, const mpmrt_array columns[COLUMNS], size_t row,
                         totals *sum) {
    double mass = array_get(&columns[MASS], row, 0);
    vector x = array_vector(&columns[POSITION], row);
    motion_add(&sum->motion, mass, x, array_vector(&columns[VELOCITY], row));
    sum->elastic_energy += array_get(&columns[ELASTIC_ENERGY], row, 0);
    sum->heat += array_get(&columns[HEAT], row, 0);
    double b[3][3] = {0}; /* C D */
    for (int k = 0; carries_affine(settings) && k < columns[AFFINE].width; k++) {
        int axis = k % x.size;
        double entry = array_get(&columns[AFFINE], row, k);
        b[k / x.size][axis] = entry * spline_moment(settings, axis, x.at[axis]);
        sum->affine_energy += 0.5 * mass * entry * b[k / x.size][axis];
    }
    vector spin = {{b[2][1] - b[1][2], b[0][2] - b[2][0], b[1][0] - b[0][1]}, 3};
    sum->motion.angular_momentum = vector_add_scaled(sum->motion.angular_momentum, mass, spin);
}

static void report_totals(const world *world, const totals *sum, report *report) {
    motion_report(&sum->motion, report);
    report_add(report, "affine_energy", MPMRT_NUMBER(sum->affine_energy));
    report_add(report, "elastic_energy", MPMRT_NUMBER(sum->elastic_energy));
    report_add(report, "heat", MPMRT_NUMBER(sum->heat));
    report_add(report, "potential_energy",
               MPMRT_NUMBER(0 - vector_dot(world->settings.gravity, sum->motion.moment)));
}

static mpmrt_status add_up(world *world, summed_set *chosen, mpmrt_array columns[COLUMNS],
                           report *report) {
    static const field_name fields[COLUMNS] = {
        FIELD_POSITION,       FIELD_VELOCITY, FIELD_AFFINE,   FIELD_MASS,
        FIELD_ELASTIC_ENERGY, FIELD_HEAT,     FIELD_MATERIAL, FIELD_BODY};
    for (int i = 0; i < COLUMNS; i++) {
        if ((i != MATERIAL || chosen->selection.material) &&
            (i != BODY || chosen->selection.body)) {
            TRY(field_read(world, fields[i], &columns[i]));
        }
    }
    TRY(chosen->shape ? find_distances(world, chosen, &columns[POSITION]) : MPMRT_OK);
    totals sum = {motion_none(world->settings.dimension)};
    for (size_t row = 0; row < world->particles.count; row++) {
        if (is_selected(chosen, columns, row)) {
            add_particle(&world->settings, columns, row, &sum);
        }
    }
    report_totals(world, &sum, report);
    return MPMRT_OK;
}

mpmrt_status totals_report(world *world, const mpmrt_entry *filter, report *report) {
    summed_set chosen = {0};
    TRY(read_selection(world, filter, &chosen));
    mpmrt_array columns[COLUMNS] = {0};
    mpmrt_status status = add_up(world, &chosen, columns, report);
    for (int i = 0; i < COLUMNS; i++) {
        mpmrt_array_free(&columns[i]);
    }
    free(chosen.batch.points);
    return status;
}
