#include "sim/fill.h"

#include "base/array.h"
#include "base/random.h"
#include "sim/occupancy.h"

/* Voxels from `low` up to, and not including, `high`. In 2D, z is 0 to 1. */
typedef struct voxel_box {
    int64_t low[3], high[3];
} voxel_box;

typedef struct search {
    const shape *shape;
    vector origin;
    double spacing;
    size_t count, limit;
    mpmrt_array *positions; /* NULL while only counting */
} search;

/* Points are tested this share of a voxel above where they are. So one on the face between two
 * boxes belongs to exactly one of them, however the face was rounded. */
static const double NUDGE = 1e-6;

static void take_all(search *search, voxel_box box, double count) {
    if (!search->positions) {
        search->count += (size_t)fmin(count, (double)search->limit + 1);
        return;
    }
    int64_t at[3];
    for (at[0] = box.low[0]; at[0] < box.high[0]; at[0]++) {
        for (at[1] = box.low[1]; at[1] < box.high[1]; at[1]++) {
            for (at[2] = box.low[2]; at[2] < box.high[2]; at[2]++, search->count++) {
                for (int axis = 0; axis < search->origin.size && axis < 3; axis++) {
                    array_set(search->positions, search->count, axis,
                              search->origin.at[axis] + ((double)at[axis] + 0.5) * search->spacing);
                }
            }
        }
    }
}

/* Halves a box until it is wholly inside or outside, so that the cost follows the surface. */
// NOLINTNEXTLINE(misc-no-recursion): each level halves a side
static void visit(search *search, voxel_box box) {
    vector middle = search->origin;
    vector reach = {.size = middle.size};
    double count = 1;
    int longest = 0;
    for (int axis = 0; axis < middle.size && axis < 3; axis++) {
        double side = (double)(box.high[axis] - box.low[axis]);
        middle.at[axis] += ((double)box.low[axis] + side / 2 + NUDGE) * search->spacing;
        reach.at[axis] = (side - 1) / 2 * search->spacing;
        longest = reach.at[axis] > reach.at[longest] ? axis : longest;
        count *= fmax(side, 0);
    }
    if (count == 0 || search->count > search->limit) {
        return;
    }
    double distance = shape_distance(search->shape, middle);
    double radius = vector_length(reach);
    if (distance < -radius) {
        take_all(search, box, count);
    } else if (distance < radius) {
        voxel_box upper = box;
        box.high[longest] = upper.low[longest] = (box.low[longest] + box.high[longest]) / 2;
        visit(search, box);
        visit(search, upper);
    }
}

static mpmrt_status voxels_to_search(const world *world, const search *search, voxel_box *box) {
    const bounds *domain = &world->settings.domain;
    const bounds *own = &search->shape->bounds;
    *box = (voxel_box){.high = {1, 1, 1}};
    for (int axis = 0; axis < world->settings.dimension; axis++) {
        double low = fmax(own->min.at[axis], domain->min.at[axis]) - domain->min.at[axis];
        double high = fmin(own->max.at[axis], domain->max.at[axis]) - domain->min.at[axis];
        if (low >= high) {
            return REFUSE(world->errors,
                          "the shape is wholly outside the domain: along %c it spans %g to %g m, "
                          "and the domain %g to %g m",
                          "xyz"[axis], own -> min.at[axis], own->max.at[axis], domain->min.at[axis],
                          domain->max.at[axis]);
        }
        box->low[axis] = (int64_t)ceil(low / search->spacing - 0.5 - NUDGE);
        box->high[axis] = (int64_t)ceil(high / search->spacing - 0.5 - NUDGE);
    }
    return MPMRT_OK;
}

static void jitter(const world *world, filling filling, double spacing, mpmrt_array *positions) {
    for (size_t row = 0; filling.jitter > 0 && row < positions->count; row++) {
        for (int axis = 0; axis < positions->width; axis++) {
            double x = array_get(positions, row, axis);
            double reach =
                fmin(filling.jitter * spacing / 2, world->settings.domain.max.at[axis] - x);
            double unit = random_unit(filling.seed, 3 * row + (size_t)axis);
            array_set(positions, row, axis, x + (2 * unit - 1) * reach);
        }
    }
}

mpmrt_status fill_shape(world *world, filling filling, mpmrt_array *positions) {
    const settings *settings = &world->settings;
    search search = {filling.shape, settings->domain.min, settings->dx / filling.per_side,
                     .limit = filling.limit};
    voxel_box box;
    TRY(voxels_to_search(world, &search, &box));
    visit(&search, box);
    if (search.count > filling.limit) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "at dx = %g m the shape takes more than the %zu particles that fit in GPU "
                    "memory; use a larger dx",
                    settings->dx, filling.limit);
    }
    if (search.count == 0) {
        return REFUSE(world->errors,
                      "the shape holds no particle: it is outside the domain, or thinner than "
                      "their spacing of %g m (use a smaller dx)",
                      search.spacing);
    }
    *positions = (mpmrt_array){MPMRT_DOUBLE, settings->dimension, search.count, NULL};
    TRY(array_allocate(positions, world->errors));
    search.positions = positions;
    search.count = 0;
    visit(&search, box);
    TRY(drop_occupied(world, filling.shape->bounds, search.spacing, positions));
    jitter(world, filling, search.spacing, positions);
    return MPMRT_OK;
}
