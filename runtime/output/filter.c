#include "output/filter.h"

#include <float.h>

#include "output/shared.h"
#include "particles/field_copy.h"
#include "scene/body.h"
#include "scene/emitter.h"
#include "scene/materials/material_object.h"
#include "shapes/encode.h"
#include "shapes/sample.h"

/* The shader's floats settle most particles. The host judges the rest, as it does when it fills a
 * shape, so the choice is exact. The shape is no region of the world, since a new region would
 * have the solver's shaders compiled again. */

/* The most that rounding changes a distance, as a share of the largest length that goes into it. */
static const double DOUBT = 32 * FLT_EPSILON;

enum { COUNT_BYTES = sizeof(int4) }; /* before the items of choose.comp's list */

enum { USUAL_DOUBTFUL = 2047, PARTICLES_PER_RUN = 1 << 21 };

mpmrt_status filter_find_ids(const world *world, const filter *filter, uint32_t *material_id,
                             uint32_t *body_id) {
    const registry *registry = &world->host->registry;
    void *found = NULL;
    *material_id = *body_id = 0;
    if (filter->material.kind) {
        TRY(registry_find(registry, filter->material.handle, &material_class, world, &found));
        *material_id = ((const material *)found)->index + 1;
    }
    if (filter->body.kind) {
        const registry_slot *slot = registry_slot_of(registry, filter->body.handle);
        bool is_emitter = slot && slot->class == &emitter_class;
        TRY(registry_find(registry, filter->body.handle, is_emitter ? &emitter_class : &body_class,
                          world, &found));
        *body_id = is_emitter ? ((const emitter *)found)->body : ((const body *)found)->id;
    }
    return MPMRT_OK;
}

/* ---- Shapes ---------------------------------------------------------------------------------- */

/* Whether the shape's distance is a formula, which needs nothing baked or defined. */
// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
static bool is_formula(const shape *shape) {
    return !shape ||
           (shape_is_leaf(shape) ? shape->kind <= SHAPE_PLANE
                                 : is_formula(shape->parts[0]) && is_formula(shape->parts[1]));
}

/* Defines SHAPE on one line. Any other shape leaves all that is within its bounds in doubt. */
static mpmrt_status write_shape(const shape *shape, encoding *encoding, text *defines) {
    TRY(is_formula(shape) ? encode_shape(shape, encoding) : MPMRT_OK);
    text_add(defines, "#define SHAPE %s",
             is_formula(shape) ? text_string(&encoding->glsl) : "return vec4(0.0);");
    for (size_t i = 0; i < defines->length; i++) {
        defines->chars[i] = (char)(defines->chars[i] == '\n' ? ' ' : defines->chars[i]);
    }
    text_add(defines, "\n");
    return text_check(defines, encoding->errors);
}

static void set_bounds(const world *world, kernel *kernel, const shape *shape,
                       const dynarray *quads) {
    bounds domain = world->settings.domain;
    double largest = 0;
    for (size_t i = 0; i < 4 * quads->count; i++) {
        largest = fmax(largest, fabsf(((const float *)quads->items)[i]));
    }
    /* The host's own doubles round too, which shows only very far from the origin. */
    double doubt = DOUBT * (largest + vector_length(bounds_size(domain))) +
                   32 * DBL_EPSILON * vector_length(domain.min);
    bounds around = bounds_grown(shape->bounds, doubt + world->settings.dx);
    kernel_set(kernel, "doubt", doubt);
    kernel_set_all(kernel, "shape_min", vector_subtract(around.min, domain.min).at);
    kernel_set_all(kernel, "shape_max", vector_subtract(around.max, domain.min).at);
}

/* Takes the listed particles that are outside the shape out of the choice. */
static mpmrt_status judge(world *world, kernel *kernel, const shape *shape, const buffer *list,
                          size_t count) {
    SCRATCH(doubtful_particle, items, count, world->errors);
    SCRATCH(vector, points, count, world->errors);
    SCRATCH(double, distances, count, world->errors);
    buffer_read(list, COUNT_BYTES, count * sizeof *items, items);
    for (size_t i = 0; i < count; i++) {
        points[i] = world->settings.domain.min;
        for (int axis = 0; axis < points[i].size; axis++) {
            double cells = items[i].cell[axis] + ldexp(items[i].fraction[axis], -FRACTION_BITS);
            points[i].at[axis] += cells * world->settings.dx;
        }
    }
    TRY(sample_distances((sampler){world->gpu, shape, .as_solid = true}, points, count, distances));
    size_t outside = 0;
    for (size_t i = 0; i < count; i++) {
        items[outside] = items[i];
        outside += !(distances[i] <= 0);
    }
    if (outside > 0) {
        buffer_write(list, COUNT_BYTES, outside * sizeof *items, items);
        kernel_set(kernel, "dropping", true);
        kernel_set(kernel, "doubtful_room", (double)outside);
        kernel_run(kernel, outside);
    }
    return MPMRT_OK;
}

/* Runs the kernel over a range of particles, and returns how many are in doubt. */
static size_t list_doubtful(kernel *kernel, const buffer *list, size_t first, size_t end) {
    size_t room = list->size / sizeof(doubtful_particle) - 1;
    uint32_t count = 0;
    buffer_fill(list, 0, sizeof count, 0);
    kernel_bind(kernel, "doubtful_particles", list);
    kernel_set(kernel, "dropping", false);
    kernel_set(kernel, "doubtful_room", (double)room);
    kernel_set(kernel, "first_particle", (double)first);
    kernel_set(kernel, "end_particle", (double)end);
    kernel_run(kernel, end - first);
    buffer_read(list, 0, sizeof count, &count);
    return count;
}

static mpmrt_status choose_in_shape(world *world, kernel *kernel, const shape *shape,
                                    const dynarray *quads) {
    SCOPED(buffer_release) buffer numbers = world_buffer(world, "scratch");
    SCOPED(buffer_release) buffer long_list = world_buffer(world, "scratch");
    const buffer *list = &world->scratch;
    TRY(buffer_reserve(&world->scratch, (USUAL_DOUBTFUL + 1) * sizeof(doubtful_particle)));
    TRY(buffer_allocate(&numbers, quads->count * sizeof(quad)));
    if (quads->count > 0) {
        buffer_write(&numbers, 0, quads->count * sizeof(quad), quads->items);
    }
    kernel_bind(kernel, "region_numbers", &numbers);
    set_bounds(world, kernel, shape, quads);
    for (size_t first = 0, total = world->particles.count; first < total;
         first += PARTICLES_PER_RUN) {
        size_t end = total - first < PARTICLES_PER_RUN ? total : first + PARTICLES_PER_RUN;
        size_t count = list_doubtful(kernel, list, first, end);
        if ((count + 1) * sizeof(doubtful_particle) > list->size) {
            list = &long_list;
            TRY(buffer_allocate(&long_list, (count + 1) * sizeof(doubtful_particle)));
            list_doubtful(kernel, list, first, end);
        }
        TRY(count > 0 ? judge(world, kernel, shape, list, count) : MPMRT_OK);
    }
    return MPMRT_OK;
}

/* ---- Choosing -------------------------------------------------------------------------------- */

mpmrt_status filter_choose(world *world, const filter *filter) {
    const settings *settings = &world->settings;
    const shape *shape = NULL;
    uint32_t material_id = 0;
    uint32_t body_id = 0;
    TRY(filter->shape.kind
            ? shape_find(&world->host->registry, filter->shape.handle, settings->dimension, &shape)
            : MPMRT_OK);
    TRY(filter_find_ids(world, filter, &material_id, &body_id));
    if (world->particles.count == 0) {
        return MPMRT_OK;
    }
    SCOPED(encoding_free) encoding encoding = {world->errors, settings->domain.min, settings->dx};
    SCOPED(text_free) text defines = {0};
    SCOPED(row_index_release) row_index index = {0};
    kernel *kernel = NULL;
    TRY(shape ? write_shape(shape, &encoding, &defines) : MPMRT_OK);
    TRY(particles_reserve_spare(&world->particles));
    TRY(row_index_build(world, &index));
    TRY(world_kernel(world, "output/choose.comp", text_string(&defines), &kernel));
    row_index_bind(&index, kernel);
    kernel_bind(kernel, "particle_of_row", &world->particles.spare[0]);
    kernel_set(kernel, "wanted_material", material_id);
    kernel_set(kernel, "wanted_body", body_id);
    if (shape) {
        return choose_in_shape(world, kernel, shape, &encoding.quads);
    }
    kernel_set(kernel, "first_particle", 0);
    kernel_set(kernel, "end_particle", (double)world->particles.count);
    kernel_run(kernel, world->particles.count);
    return MPMRT_OK;
}
