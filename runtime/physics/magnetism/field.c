#include "physics/magnetism/field.h"

#include "constitutive/material.h"

/* As in physics/magnetism/box.glsl and physics/magnetism/sources.glsl, for 3D. */
enum { SUM_PLANES = 5, PLANES = 12, BINS = 32, CELL_BIAS = 1 << 20 };
static const double SUM_UNITS = 0x1p32;

typedef struct magnet_row {
    float pivot[3], softening;
    uint32_t first, end, padding[2];
    uint64_t sums[6][BINS];
} magnet_row;

/* A saturating material is solved for again, until its susceptibility has settled this well. */
static const double SETTLED = 0.01;
enum { MOST_ROUNDS = 20 };

static const char *const blocks[FIELD_BUFFERS] = {"field_gauges", "charge_list",  "magnet_list",
                                                  "field_sums",   "field_planes", "strength_list"};

void field_init(magnetic_field *field, world *world) {
    *field = (magnetic_field){world};
    for (int i = 0; i < FIELD_BUFFERS; i++) {
        field->buffers[i] = buffer_named(world->gpu, &world->memory, "magnetism");
    }
    poisson_init(&field->poisson, world->gpu, &world->memory, world->settings.dimension);
}

void field_free(magnetic_field *field) {
    for (int i = 0; i < FIELD_BUFFERS; i++) {
        buffer_release(&field->buffers[i]);
    }
    poisson_free(&field->poisson);
}

mpmrt_status field_kernel(magnetic_field *field, const char *path, kernel **found) {
    world *world = field->world;
    TRY(world_kernel(world, path, "", found));
    kernel *kernel = *found;
    for (int i = 0; i < FIELD_BUFFERS; i++) {
        kernel_bind(kernel, blocks[i], &field->buffers[i]);
    }
    poisson_bind(&field->poisson, kernel);
    kernel_set(kernel, "ahead", field->ahead);
    kernel_set(kernel, "strongest", field->strongest);
    kernel_set(kernel, "magnet_count", (double)world_parts(world, "magnetism")->count);
    kernel_set(kernel, "charge_count", (double)field->charge_count);
    kernel_set(kernel, "has_box", field->has_box);
    kernel_set_all(kernel, "box_first", field->first);
    kernel_set_all(kernel, "uniform_field",
                   vector_scale(*applied_field(&world->settings), 1 / field->strongest).at);
    return MPMRT_OK;
}

static mpmrt_status run(magnetic_field *field, const char *path, size_t threads) {
    kernel *kernel = NULL;
    TRY(field_kernel(field, path, &kernel));
    kernel_run(kernel, threads);
    return MPMRT_OK;
}

static field_gauges read_gauges(const magnetic_field *field) {
    field_gauges gauges;
    buffer_read(&field->buffers[FIELD_GAUGES], 0, sizeof gauges, &gauges);
    return gauges;
}

/* ---- The magnets ----------------------------------------------------------------------------- */

/* In cells, and in the strongest field times a cell's face. */
static void place_charges(const magnetic_field *field, const magnet *magnet, dynarray *charges,
                          magnet_row *row) {
    const settings *settings = &field->world->settings;
    placing placing = magnet_placing(magnet, field->ahead);
    double per_charge = settings->dx / (cell_volume(settings) * field->strongest);
    *row = (magnet_row){.softening = (float)pow(0.5 * magnet->spacing / settings->dx, 2),
                        .first = (uint32_t)charges->count};
    for (size_t i = 0; magnet_is_present(magnet) && i < magnet->patches.count; i++) {
        const patch *patch = (const struct patch *)magnet->patches.items + i;
        double charge = per_charge * vector_dot(patch->area, magnet->magnetisation);
        vector at =
            vector_add_scaled(placing.origin, 1, quaternion_turn(placing.rotation, patch->at));
        at = vector_scale(at, 1 / settings->dx);
        if (charge != 0) {
            dynarray_add(charges, (float[]){(float)at.at[0], (float)at.at[1], (float)at.at[2],
                                            (float)charge});
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        row->pivot[axis] = (float)(placing.pivot.at[axis] / settings->dx);
    }
    row->end = (uint32_t)charges->count;
}

static mpmrt_status load_magnets(magnetic_field *field) {
    const list *magnets = world_parts(field->world, "magnetism");
    buffer *buffers = field->buffers;
    dynarray charges = DYNARRAY_OF(float[4]);
    TRY(buffer_reserve(&buffers[MAGNET_LIST], (magnets->count + 1) * sizeof(magnet_row)));
    for (size_t i = 0; i < magnets->count; i++) {
        magnet_row row;
        place_charges(field, magnets->items[i], &charges, &row);
        buffer_write(&buffers[MAGNET_LIST], i * sizeof row, sizeof row, &row);
    }
    mpmrt_status status = dynarray_check(&charges, field->world->errors);
    status = status
                 ? status
                 : buffer_reserve(&buffers[CHARGE_LIST], (charges.count + 1) * charges.item_size);
    if (!status && charges.count > 0) {
        buffer_write(&buffers[CHARGE_LIST], 0, charges.count * charges.item_size, charges.items);
    }
    field->charge_count = charges.count;
    dynarray_free(&charges);
    return status;
}

/* ---- The material ---------------------------------------------------------------------------- */

mpmrt_status field_survey(magnetic_field *field, double ahead, field_gauges *gauges) {
    const particles *particles = &field->world->particles;
    *gauges = (field_gauges){0};
    field->ahead = ahead;
    field->strongest = strongest_source(field->world);
    TRY(buffer_reserve(&field->buffers[FIELD_GAUGES], sizeof *gauges));
    buffer_clear(&field->buffers[FIELD_GAUGES]);
    if (particles->count > 0 && layout_has(&particles->layout, "magnetic_pull")) {
        TRY(buffer_reserve(&field->buffers[STRENGTHS], particles->capacity * sizeof(float)));
        TRY(run(field, "physics/magnetism/survey.comp", particles->count));
        *gauges = read_gauges(field);
    }
    return MPMRT_OK;
}

/* The box's sides stand in for open space, the better the farther they are. */
static mpmrt_status lay_out_box(magnetic_field *field, const field_gauges *gauges) {
    const settings *settings = &field->world->settings;
    double longest = 0;
    double count = 1;
    for (int axis = 0; axis < settings->dimension; axis++) {
        field->first[axis] = (double)~gauges->lowest[axis] - CELL_BIAS;
        field->size[axis] = (double)gauges->highest[axis] - CELL_BIAS + 1 - field->first[axis];
        longest = fmax(longest, field->size[axis]);
    }
    double margin = 4 + ceil(fmin(longest / 4, settings->dimension == 3 ? 10 : 48));
    for (int axis = 0; axis < settings->dimension; axis++) {
        double period = settings->lattice.period[axis] * settings->lattice.block;
        field->first[axis] = period > 0 ? 0 : field->first[axis] - margin;
        field->size[axis] = period > 0 ? period : field->size[axis] + 2 * margin;
        count *= field->size[axis];
    }
    if (count > 0x1p26) {
        return FAIL(field->world->errors, MPMRT_ERROR_MEMORY,
                    "the magnetic material is spread over %.3g cells, and its field may have %.3g",
                    count, 0x1p26);
    }
    TRY(poisson_resize(&field->poisson, field->size));
    TRY(buffer_reserve_ahead(&field->buffers[FIELD_SUMS],
                             (size_t)count * sizeof(uint64_t[SUM_PLANES])));
    return buffer_reserve_ahead(&field->buffers[FIELD_PLANES],
                                (size_t)count * sizeof(float[PLANES]));
}

static mpmrt_status gather(magnetic_field *field, bool committing, field_gauges *gauges) {
    kernel *kernel = NULL;
    buffer_clear(&field->buffers[FIELD_GAUGES]);
    TRY(field_kernel(field, "physics/magnetism/gather.comp", &kernel));
    kernel_set(kernel, "committing", committing);
    kernel_run(kernel, field->world->particles.count);
    *gauges = read_gauges(field);
    return MPMRT_OK;
}

static bool saturates(const world *world) {
    bool found = false;
    FOR_EACH(const material, each, &world->materials) {
        found = found || (each->state.used && is_set(magnetic_of(each)->saturation));
    }
    return found;
}

static mpmrt_status solve_once(magnetic_field *field, bool is_first) {
    size_t cells = field->poisson.cell_count;
    TRY(run(field, "physics/magnetism/scatter.comp", field->world->particles.count));
    TRY(run(field, "physics/magnetism/cells.comp", cells));
    TRY(is_first ? run(field, "physics/magnetism/applied.comp", cells) : MPMRT_OK);
    TRY(run(field, "physics/magnetism/system.comp", cells));
    poisson_prepare(&field->poisson);
    field->outcome =
        poisson_solve(&field->poisson, (poisson_goal){FIELD_TOLERANCE, 1e-12, FIELD_ITERATIONS});
    return run(field, "physics/magnetism/energy.comp", cells);
}

mpmrt_status field_solve(magnetic_field *field, double ahead) {
    field_gauges gauges;
    TRY(field_survey(field, ahead, &gauges));
    TRY(load_magnets(field));
    field->has_box = gauges.highest[0] > 0;
    field->outcome = (poisson_outcome){.has_converged = true};
    if (!field->has_box) {
        return MPMRT_OK;
    }
    TRY(lay_out_box(field, &gauges));
    for (int round = 0; round < MOST_ROUNDS; round++) {
        TRY(solve_once(field, round == 0));
        TRY(saturates(field->world) ? gather(field, false, &gauges) : MPMRT_OK);
        if (gauges.change < SETTLED) {
            return MPMRT_OK;
        }
    }
    field->outcome.has_converged = false;
    return MPMRT_OK;
}

mpmrt_status field_commit(magnetic_field *field, double *acceleration,
                          wrench wrenches[MAX_MAGNETS]) {
    field_gauges gauges = {0};
    const particles *particles = &field->world->particles;
    bool is_pulled = particles->count > 0 && layout_has(&particles->layout, "magnetic_pull");
    TRY(is_pulled ? gather(field, true, &gauges) : MPMRT_OK);
    *acceleration = gauges.acceleration;
    TRY(world_parts(field->world, "magnetism")->count > 0 ? field_reactions(field, wrenches)
                                                          : MPMRT_OK);
    return is_pulled ? run(field, "physics/magnetism/balance.comp", particles->count) : MPMRT_OK;
}

/* ---- What follows from it -------------------------------------------------------------------- */

mpmrt_status field_reactions(magnetic_field *field, wrench wrenches[MAX_MAGNETS]) {
    const settings *settings = &field->world->settings;
    size_t cells = field->has_box ? field->poisson.cell_count : 0;
    double unit =
        MU_0 * pow(field->strongest, 2) * cell_volume(settings) / settings->dx / SUM_UNITS;
    TRY(run(field, "physics/magnetism/reaction.comp", field->charge_count + cells));
    for (size_t i = 0; i < world_parts(field->world, "magnetism")->count; i++) {
        magnet_row row;
        double sums[6];
        buffer_read(&field->buffers[MAGNET_LIST], i * sizeof row, sizeof row, &row);
        for (int k = 0; k < 6; k++) {
            uint64_t sum = 0;
            for (int bin = 0; bin < BINS; bin++) {
                sum += row.sums[k][bin];
            }
            sums[k] = (double)(int64_t)sum * unit * (k < 3 ? 1 : settings->dx);
        }
        wrenches[i] = (wrench){{{sums[0], sums[1], sums[2]}, settings->dimension},
                               {{sums[3], sums[4], sums[5]}, 3}};
    }
    return MPMRT_OK;
}

mpmrt_status field_probe(magnetic_field *field, const buffer *points, size_t count) {
    kernel *kernel = NULL;
    buffer_clear(&field->buffers[FIELD_GAUGES]);
    TRY(field->has_box ? run(field, "physics/magnetism/moment.comp", field->poisson.cell_count)
                       : MPMRT_OK);
    TRY(field_kernel(field, "physics/magnetism/probe.comp", &kernel));
    kernel_bind(kernel, "probe_points", points);
    kernel_set(kernel, "point_count", (double)count);
    kernel_run(kernel, count);
    return MPMRT_OK;
}
