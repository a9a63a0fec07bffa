#include "physics/magnetism/lines.h"

#include "world/glyph_shared.h"

enum { STEPS_ACROSS = 600 }; /* of a line, along the domain's longest side */

static double north_charge(const magnet *magnet, size_t i) {
    const patch *patch = (const struct patch *)magnet->patches.items + i;
    return fmax(vector_dot(patch->area, magnet->magnetisation), 0);
}

/* Gives each seed an equal share of the flux that leaves the magnet's north face. */
static void seed_magnet(const magnet *magnet, int count, dynarray *seeds) {
    magnet_pose pose = magnet_pose_at(magnet, 0);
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
            vec4s_add(seeds, magnet_to_domain(pose, at), 0);
            owed -= floor(owed);
        }
    }
}

/* Puts seeds in a row through the domain's centre, across the uniform field. */
static void seed_across(const settings *settings, int count, dynarray *seeds) {
    vector size = bounds_size(settings->domain);
    int axis = fabs(applied_field(settings)->at[0]) > fabs(applied_field(settings)->at[1]);
    for (int i = 0; i < count; i++) {
        vector at = vector_scale(size, 0.5);
        at.at[axis] = size.at[axis] * (i + 0.5) / count;
        vec4s_add(seeds, at, 0);
    }
}

static mpmrt_status load_seeds(magnetic_field *field, int count, size_t *made) {
    const world *world = field->world;
    dynarray seeds = DYNARRAY_OF(float[4]);
    FOR_EACH(const magnet, each, magnets_of(world)) {
        if (magnet_is_present(each)) {
            seed_magnet(each, count, &seeds);
        }
    }
    if (seeds.count == 0 || vector_length(*applied_field(&world->settings)) > 0) {
        seed_across(&world->settings, count, &seeds);
    }
    *made = seeds.count;
    return vec4s_upload(&seeds, &field->buffers[LINE_SEEDS]);
}

mpmrt_status field_trace_lines(magnetic_field *field, overlay *overlay) {
    const settings *settings = &field->world->settings;
    buffer *buffers = field->buffers;
    vector length = bounds_size(settings->domain);
    double spacing = vector_largest(length) / (settings->dimension == 3 ? 40 : 200);
    double size[3] = {1, 1, 1};
    for (int axis = 0; axis < settings->dimension; axis++) {
        size[axis] = ceil(length.at[axis] / spacing) + 2;
    }
    size_t points = (size_t)(size[0] * size[1] * size[2]);
    size_t seeds = 0;
    TRY(load_seeds(field, overlay->field_lines, &seeds));
    overlay->glyphs = &buffers[LINE_GLYPHS];
    overlay->glyph_count = 2 * seeds * LINE_STEPS;
    TRY(buffer_reserve(&buffers[LINE_LATTICE], points * sizeof(float[4])));
    TRY(buffer_reserve(&buffers[LINE_GLYPHS], overlay->glyph_count * sizeof(glyph)));
    for (int tracing = 0; tracing <= 1; tracing++) {
        kernel *kernel = NULL;
        TRY(tracing ? field_probe(field, &buffers[LINE_LATTICE], points) : MPMRT_OK);
        TRY(field_kernel(field, "physics/magnetism/lines.comp", &kernel));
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
