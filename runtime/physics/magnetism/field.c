#include "physics/magnetism/field.h"

#include "base/array.h"

_Static_assert(sizeof(magnet_row) == 80, "a magnet_row has std430's stride");

/* A saturating material is solved for again, until its susceptibility changes by less than this. */
static const double SETTLED = 0.01;
enum { MAX_ROUNDS = 20 };

enum { MAX_CELLS = 1 << 26 };

static const char *const blocks[FIELD_BUFFERS] = {
    "field_totals",   "charge_list",   "magnet_list",  "field_sums", "field_planes",
    "kept_potential", "strength_list", "probe_points", "seed_list",  "glyph_list"};

void field_init(magnetic_field *field, world *world) {
    *field = (magnetic_field){world};
    for (int i = 0; i < FIELD_BUFFERS; i++) { /* pictures are no part of a simulation's memory */
        field->buffers[i] = i < LINE_LATTICE ? world_buffer(world, "magnetism")
                                             : buffer_named(world->gpu, NULL, "picture");
    }
    poisson_init(&field->poisson, world->gpu, &world->memory, world->settings.dimension);
}

void field_free(magnetic_field *field) {
    for (int i = 0; i < FIELD_BUFFERS; i++) {
        buffer_release(&field->buffers[i]);
    }
    poisson_free(&field->poisson);
}

static bool is_pulled(const world *world) {
    return world->particles.count > 0 && layout_has(&world->particles.layout, "magnetic_pull");
}

void field_request_kernels(const magnetic_field *field) {
    static const char *const of_material[] = {
        "physics/magnetism/gather.comp",  "physics/magnetism/scatter.comp",
        "physics/magnetism/extent.comp",  "physics/magnetism/take_sums.comp",
        "physics/magnetism/applied.comp", "physics/magnetism/assemble.comp",
        "physics/magnetism/energy.comp",  "physics/magnetism/balance.comp"};
    world *world = field->world;
    if (is_pulled(world)) {
        poisson_request_kernels(&field->poisson);
        for (size_t i = 0; i < COUNT_OF(of_material); i++) {
            world_request(world, of_material[i], "");
        }
    }
    if (magnets_of(world)->count > 0) {
        world_request(world, "physics/magnetism/reaction.comp", "");
    }
}

mpmrt_status field_kernel(magnetic_field *field, const char *path, kernel **found) {
    world *world = field->world;
    TRY(world_kernel(world, path, "", found));
    kernel *kernel = *found;
    for (int i = 0; i < FIELD_BUFFERS; i++) {
        kernel_offer_buffer(kernel, blocks[i], &field->buffers[i]);
    }
    poisson_bind(&field->poisson, kernel);
    kernel_offer(kernel, "ahead", field->ahead);
    kernel_offer(kernel, "strongest", field->strongest);
    kernel_offer(kernel, "magnet_count", (double)magnets_of(world)->count);
    kernel_offer(kernel, "charge_count", (double)field->charge_count);
    kernel_offer(kernel, "has_box", field->has_box);
    kernel_offer_all(kernel, "box_first", field->box.first);
    kernel_offer(kernel, "committing", field->is_committing);
    kernel_offer_all(kernel, "kept_first", field->kept.first);
    kernel_offer_all(kernel, "kept_size", field->kept.size);
    kernel_offer_all(kernel, "uniform_field",
                     vector_scale(*applied_field(&world->settings), 1 / field->strongest).at);
    return MPMRT_OK;
}

static mpmrt_status run(magnetic_field *field, const char *path, size_t threads) {
    kernel *kernel = NULL;
    TRY(field_kernel(field, path, &kernel));
    kernel_run(kernel, threads);
    return MPMRT_OK;
}

void vec4s_add(dynarray *items, vector xyz, double w) {
    dynarray_add(items, (float[]){(float)xyz.at[0], (float)xyz.at[1], (float)xyz.at[2], (float)w});
}

mpmrt_status vec4s_upload(dynarray *items, buffer *buffer) {
    mpmrt_status status = dynarray_check(items, buffer->gpu->errors);
    status = status ? status : buffer_reserve(buffer, (items->count + 1) * items->item_size);
    if (!status && items->count > 0) {
        buffer_write(buffer, 0, items->count * items->item_size, items->items);
    }
    dynarray_free(items);
    return status;
}

/* ---- The magnets ----------------------------------------------------------------------------- */

/* Positions are in cells, and charges in the strongest source times the area of a cell's face. */
static void place_charges(const magnetic_field *field, const magnet *magnet, dynarray *charges,
                          magnet_row *row) {
    const settings *settings = &field->world->settings;
    magnet_pose pose = magnet_pose_at(magnet, field->ahead);
    double per_charge = settings->dx / (cell_volume(settings) * field->strongest);
    *row = (magnet_row){.softening = (float)pow(0.5 * magnet->spacing / settings->dx, 2),
                        .first = (uint32_t)charges->count};
    for (size_t i = 0; magnet_is_present(magnet) && i < magnet->patches.count; i++) {
        const patch *patch = (const struct patch *)magnet->patches.items + i;
        double charge = per_charge * vector_dot(patch->area, magnet->magnetisation);
        vector at = vector_scale(magnet_to_domain(pose, patch->at), 1 / settings->dx);
        if (charge != 0) {
            vec4s_add(charges, at, charge);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        row->pivot[axis] = (float)(pose.pivot.at[axis] / settings->dx);
    }
    row->end = (uint32_t)charges->count;
}

static mpmrt_status load_magnets(magnetic_field *field) {
    const list *magnets = magnets_of(field->world);
    buffer *buffers = field->buffers;
    dynarray charges = DYNARRAY_OF(float[4]);
    TRY(buffer_reserve(&buffers[MAGNET_LIST], (magnets->count + 1) * sizeof(magnet_row)));
    for (size_t i = 0; i < magnets->count; i++) {
        magnet_row row;
        place_charges(field, magnets->items[i], &charges, &row);
        buffer_write(&buffers[MAGNET_LIST], i * sizeof row, sizeof row, &row);
    }
    field->charge_count = charges.count;
    return vec4s_upload(&charges, &buffers[CHARGE_LIST]);
}

/* ---- The material ---------------------------------------------------------------------------- */

mpmrt_status field_measure(magnetic_field *field, field_totals *totals) {
    const particles *particles = &field->world->particles;
    *totals = (field_totals){0};
    field->strongest = strongest_source(field->world);
    TRY(buffer_reserve(&field->buffers[FIELD_TOTALS], sizeof *totals));
    buffer_clear(&field->buffers[FIELD_TOTALS]);
    if (is_pulled(field->world)) {
        TRY(buffer_reserve(&field->buffers[STRENGTHS], particles->capacity * sizeof(float)));
        TRY(run(field, "physics/magnetism/extent.comp", particles->count));
        buffer_read(&field->buffers[FIELD_TOTALS], 0, sizeof *totals, totals);
    }
    return MPMRT_OK;
}

/* The box's sides stand in for open space, which they do better with a wider margin. */
static mpmrt_status lay_out_box(magnetic_field *field, const field_totals *totals) {
    const settings *settings = &field->world->settings;
    cell_box *box = &field->box;
    double longest = 0;
    double count = 1;
    for (int axis = 0; axis < settings->dimension; axis++) {
        box->first[axis] = (double)~totals->lowest[axis] - CELL_BIAS;
        box->size[axis] = (double)totals->highest[axis] - CELL_BIAS + 1 - box->first[axis];
        longest = fmax(longest, box->size[axis]);
    }
    double margin = 4 + ceil(fmin(longest / 4, settings->dimension == 3 ? 10 : 48));
    for (int axis = 0; axis < settings->dimension; axis++) {
        double period = settings->lattice.period[axis] * settings->lattice.block;
        box->first[axis] = period > 0 ? 0 : box->first[axis] - margin;
        box->size[axis] = period > 0 ? period : box->size[axis] + 2 * margin;
        count *= box->size[axis];
    }
    if (count > MAX_CELLS) {
        return FAIL(field->world->errors, MPMRT_ERROR_MEMORY,
                    "the magnetic material is spread over %.3g cells, and its field may have %.3g",
                    count, (double)MAX_CELLS);
    }
    TRY(poisson_resize(&field->poisson, box->size));
    buffer *buffers = field->buffers;
    size_t cells = (size_t)count;
    TRY(buffer_reserve_ahead(&buffers[FIELD_SUMS], cells * sizeof(wide_int[FIELD_SUM_PLANES])));
    TRY(buffer_reserve(&buffers[POTENTIAL], sizeof(float)));
    return buffer_reserve_ahead(&buffers[FIELD_CELLS], cells * sizeof(float[FIELD_PLANES]));
}

static mpmrt_status gather(magnetic_field *field, field_totals *totals) {
    buffer_clear(&field->buffers[FIELD_TOTALS]);
    TRY(run(field, "physics/magnetism/gather.comp", field->world->particles.count));
    buffer_read(&field->buffers[FIELD_TOTALS], 0, sizeof *totals, totals);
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
    kernel *kernel = NULL;
    TRY(run(field, "physics/magnetism/scatter.comp", field->world->particles.count));
    TRY(run(field, "physics/magnetism/take_sums.comp", cells));
    TRY(is_first ? run(field, "physics/magnetism/applied.comp", cells) : MPMRT_OK);
    TRY(field_kernel(field, "physics/magnetism/assemble.comp", &kernel));
    kernel_set(kernel, "is_first_round", is_first);
    kernel_run(kernel, cells);
    poisson_prepare(&field->poisson);
    poisson_start(&field->poisson,
                  (poisson_goal){FIELD_TOLERANCE, 1e-12, FIELD_ITERATIONS, .has_guess = true});
    if (field->is_committing) {
        field->kept = (cell_box){0};
        TRY(buffer_reserve_ahead(&field->buffers[POTENTIAL], cells * sizeof(float)));
        field->kept = field->box;
    }
    return run(field, "physics/magnetism/energy.comp", cells);
}

/* Takes the totals of field_measure, and leaves those of the last gather. */
static mpmrt_status solve(magnetic_field *field, double ahead, field_totals *totals) {
    field->ahead = ahead;
    field->has_box = totals->highest[0] > 0;
    field->has_converged = true;
    TRY(load_magnets(field));
    if (!field->has_box) {
        return field->is_committing && is_pulled(field->world) ? gather(field, totals) : MPMRT_OK;
    }
    TRY(lay_out_box(field, totals));
    bool is_settled = false;
    for (int round = 0; !is_settled && round < MAX_ROUNDS; round++) {
        TRY(solve_once(field, round == 0));
        TRY(field->is_committing || saturates(field->world) ? gather(field, totals) : MPMRT_OK);
        is_settled = totals->change < SETTLED;
    }
    field->has_converged = is_settled && poisson_read_outcome(&field->poisson).has_converged;
    return MPMRT_OK;
}

mpmrt_status field_solve(magnetic_field *field) {
    field_totals totals;
    field->is_committing = false;
    TRY(field_measure(field, &totals));
    return solve(field, 0, &totals);
}

mpmrt_status field_commit(magnetic_field *field, double ahead, field_totals *totals) {
    const world *world = field->world;
    field->is_committing = true;
    TRY(solve(field, ahead, totals));
    TRY(magnets_of(world)->count > 0 ? field_sum_loads(field) : MPMRT_OK);
    return is_pulled(world) ? run(field, "physics/magnetism/balance.comp", world->particles.count)
                            : MPMRT_OK;
}

/* ---- Checkpoints ----------------------------------------------------------------------------- */

/* Returns how many cells the box has. */
static size_t serialize_box(codec *codec, cell_box *box, int dimension) {
    double count = 1;
    codec_numbers(codec, "box.first", box->first, 3);
    for (int axis = 0; axis < dimension; axis++) {
        char name[] = "box.size.x";
        name[sizeof name - 2] = (char)('x' + axis);
        box->size[axis] = (double)codec_size(codec, name, (int64_t)box->size[axis], MAX_CELLS);
        count *= box->size[axis];
        if (count > MAX_CELLS || !(fabs(box->first[axis]) <= MAX_CELLS)) {
            codec_blame(codec, name);
            return 0;
        }
    }
    return (size_t)count;
}

mpmrt_status field_serialize(magnetic_field *field, codec *codec) {
    buffer *kept = &field->buffers[POTENTIAL];
    cell_box box = field->kept;
    bool is_loading = codec->mode == CODEC_LOAD;
    field->kept = is_loading ? (cell_box){0} : box;
    if (codec_is_writing(codec) ? box.size[0] == 0 : !codec_has(codec, "potential")) {
        return MPMRT_OK;
    }
    mpmrt_array values = {MPMRT_FLOAT, 1,
                          serialize_box(codec, &box, field->world->settings.dimension)};
    size_t bytes = values.count * sizeof(float);
    TRY(is_loading ? buffer_reserve(kept, bytes) : MPMRT_OK);
    TRY(array_allocate(&values, field->world->errors));
    buffer_read(kept, 0, codec->mode == CODEC_SAVE ? bytes : 0, values.data);
    codec_floats(codec, "potential", values.data, values.count, 0);
    if (is_loading && bytes > 0) {
        buffer_write(kept, 0, bytes, values.data);
        field->kept = box;
    }
    mpmrt_array_free(&values);
    return MPMRT_OK;
}

/* ---- Loads and probes ------------------------------------------------------------------------ */

mpmrt_status field_sum_loads(magnetic_field *field) {
    size_t cells = field->has_box ? field->poisson.cell_count : 0;
    return run(field, "physics/magnetism/reaction.comp", field->charge_count + cells);
}

void field_read_loads(const magnetic_field *field, wrench loads[MAX_MAGNETS]) {
    const settings *settings = &field->world->settings;
    double unit =
        MU_0 * pow(field->strongest, 2) * cell_volume(settings) / settings->dx / FIELD_SUM_UNITS;
    for (size_t i = 0; i < magnets_of(field->world)->count; i++) {
        magnet_row row;
        buffer_read(&field->buffers[MAGNET_LIST], i * sizeof row, sizeof row, &row);
        for (int axis = 0; axis < 3; axis++) {
            loads[i].force.at[axis] = unit * (double)row.force[axis];
            loads[i].torque.at[axis] = unit * settings->dx * (double)row.torque[axis];
        }
    }
}

mpmrt_status field_probe(magnetic_field *field, const buffer *points, size_t count) {
    kernel *kernel = NULL;
    buffer_clear(&field->buffers[FIELD_TOTALS]);
    TRY(field->has_box ? run(field, "physics/magnetism/moment.comp", field->poisson.cell_count)
                       : MPMRT_OK);
    TRY(field_kernel(field, "physics/magnetism/probe.comp", &kernel));
    kernel_bind(kernel, "probe_points", points);
    kernel_set(kernel, "thread_count", (double)count);
    kernel_run(kernel, count);
    return MPMRT_OK;
}
