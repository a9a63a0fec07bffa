#include "physics/magnetism/lines.h"

/* As in physics/magnetism/lines.comp: each way from a seed, and across the domain's longest side.
 */
enum { LINE_STEPS = 900, STEPS_ACROSS = 600 };

/* Pictures are no part of a simulation's memory. */
void lines_init(field_lines *lines, world *world) {
    buffer empty = buffer_named(world->gpu, NULL, "picture");
    *lines = (field_lines){empty, empty, empty};
}

void lines_free(field_lines *lines) {
    buffer_release(&lines->lattice);
    buffer_release(&lines->seeds);
    buffer_release(&lines->marks);
}

static void add_seed(dynarray *seeds, vector at) {
    dynarray_add(seeds, (float[]){(float)at.at[0], (float)at.at[1], (float)at.at[2], 0});
}

static double north_charge(const magnet *magnet, size_t i) {
    const patch *patch = (const struct patch *)magnet->patches.items + i;
    return fmax(vector_dot(patch->area, magnet->magnetisation), 0);
}

/* Each has an equal share of the flux that leaves its north face. */
static void seed_magnet(const magnet *magnet, int count, dynarray *seeds) {
    placing placing = magnet_placing(magnet, 0);
    double total = 0;
    for (size_t i = 0; i < magnet->patches.count; i++) {
        total += north_charge(magnet, i);
    }
    double owed = 0.5;
    for (size_t i = 0; total > 0 && i < magnet->patches.count; i++) {
        const patch *patch = (const struct patch *)magnet->patches.items + i;
        owed += count * north_charge(magnet, i) / total;
        if (owed >= 1) {
            vector at =
                vector_add_scaled(patch->at, magnet->spacing, vector_direction(patch->area));
            add_seed(seeds,
                     vector_add_scaled(placing.origin, 1, quaternion_turn(placing.rotation, at)));
            owed -= floor(owed);
        }
    }
}

/* In a row through the middle of the domain, across the uniform field. */
static void seed_across(const settings *settings, int count, dynarray *seeds) {
    vector size = bounds_size(settings->domain);
    int axis = fabs(applied_field(settings)->at[0]) > fabs(applied_field(settings)->at[1]);
    for (int i = 0; i < count; i++) {
        vector at = vector_scale(size, 0.5);
        at.at[axis] = size.at[axis] * (i + 0.5) / count;
        add_seed(seeds, at);
    }
}

static mpmrt_status load_seeds(field_lines *lines, const world *world, int count, size_t *made) {
    dynarray seeds = DYNARRAY_OF(float[4]);
    for (size_t i = 0; i < world_parts(world, "magnetism")->count; i++) {
        if (magnet_is_present(world_parts(world, "magnetism")->items[i])) {
            seed_magnet(world_parts(world, "magnetism")->items[i], count, &seeds);
        }
    }
    if (seeds.count == 0 || vector_length(*applied_field(&world->settings)) > 0) {
        seed_across(&world->settings, count, &seeds);
    }
    mpmrt_status status = dynarray_check(&seeds, world->errors);
    status = status ? status : buffer_reserve(&lines->seeds, seeds.count * seeds.item_size);
    if (!status) {
        buffer_write(&lines->seeds, 0, seeds.count * seeds.item_size, seeds.items);
    }
    *made = seeds.count;
    dynarray_free(&seeds);
    return status;
}

mpmrt_status lines_trace(field_lines *lines, magnetic_field *field, int count, overlay *overlay) {
    const settings *settings = &field->world->settings;
    vector length = bounds_size(settings->domain);
    double spacing = vector_largest(length) / (settings->dimension == 3 ? 40 : 200);
    double size[3] = {1, 1, 1};
    for (int axis = 0; axis < settings->dimension; axis++) {
        size[axis] = ceil(length.at[axis] / spacing) + 2;
    }
    size_t points = (size_t)(size[0] * size[1] * size[2]);
    size_t seeds = 0;
    TRY(load_seeds(lines, field->world, count, &seeds));
    overlay->glyphs = &lines->marks;
    overlay->glyph_count = 2 * seeds * LINE_STEPS;
    TRY(buffer_reserve(&lines->lattice, points * sizeof(float[4])));
    TRY(buffer_reserve(&lines->marks, overlay->glyph_count * GLYPH_BYTES));
    for (int tracing = 0; tracing <= 1; tracing++) {
        kernel *kernel = NULL;
        TRY(tracing ? field_probe(field, &lines->lattice, points) : MPMRT_OK);
        TRY(field_kernel(field, "physics/magnetism/lines.comp", &kernel));
        kernel_bind(kernel, "probe_points", &lines->lattice);
        kernel_bind(kernel, "seed_list", &lines->seeds);
        kernel_bind(kernel, "mark_list", &lines->marks);
        kernel_set_all(kernel, "lattice_size", size);
        kernel_set_all(kernel, "domain_size", length.at);
        kernel_set(kernel, "lattice_spacing", spacing);
        kernel_set(kernel, "stride", vector_largest(length) / STEPS_ACROSS);
        kernel_set(kernel, "tracing", tracing);
        kernel_set(kernel, "thread_count", (double)(tracing ? 2 * seeds : points));
        kernel_run(kernel, tracing ? 2 * seeds : points);
    }
    return MPMRT_OK;
}
