#include "scene/fill/cuts.h"

#include <stdlib.h>

#include "shapes/lattice.h"
#include "shapes/portions.h"

/* A surface has at most about this many sites near it for each particle that it gives. */
enum { NEAR_PER_PARTICLE = 4 };

typedef struct finder {
    const room *room;
    sites *cuts;
    size_t most;
    bounds box; /* the room's, in sites, and on the lattice where it is within rounding of that */
} finder;

static bounds in_sites(const room *room, const sites *cuts, bounds box) {
    double rounding = room_rounding(room) / cuts->spacing;
    vector *ends[] = {&box.min, &box.max};
    for (int end = 0; end < 2; end++) {
        for (int axis = 0; axis < box.min.size; axis++) {
            double x = (ends[end]->at[axis] - cuts->origin.at[axis]) / cuts->spacing;
            ends[end]->at[axis] = fabs(x - round(x)) < rounding ? round(x) : x;
        }
    }
    return box;
}

static voxel_box sites_meeting(bounds box) {
    voxel_box met = {.high = {1, 1, 1}};
    for (int axis = 0; axis < box.min.size && axis < 3; axis++) {
        met.low[axis] = (int64_t)floor(box.min.at[axis]);
        met.high[axis] = (int64_t)ceil(box.max.at[axis]);
    }
    return met;
}

static site_index first_in(const voxel_box *box) {
    return (site_index){{box->low[0], box->low[1], box->low[2]}};
}

/* Gives false after the last site. */
static bool step_in(const voxel_box *box, site_index *index) {
    for (int axis = 2; axis >= 0; axis--) {
        if (++index->at[axis] < box->high[axis]) {
            return true;
        }
        index->at[axis] = box->low[axis];
    }
    return false;
}

/* ---- The sites that may be cut --------------------------------------------------------------- */

static lattice_search search_of(const finder *finder, const shape *shape, double least,
                                double most) {
    return (lattice_search){{finder->room->gpu, shape, .as_solid = true},
                            finder->cuts->origin,
                            finder->cuts->spacing,
                            least,
                            most,
                            finder->most};
}

static mpmrt_status run_search(lattice_search *search, voxel_box within) {
    TRY(lattice_find(search, within));
    return search->count <= search->limit
               ? MPMRT_OK
               : FAIL(search->sampler.gpu->errors, MPMRT_ERROR_MEMORY,
                      "at a spacing of %g m the shape's surface takes more particles than fit in "
                      "GPU memory; use a larger dx",
                      search->spacing);
}

static mpmrt_status add_found(const finder *finder, lattice_search search, voxel_box within) {
    mpmrt_status status = run_search(&search, within);
    for (size_t i = 0; !status && i < search.boxes.count; i++) {
        const voxel_box *box = (const voxel_box *)search.boxes.items + i;
        site_index index = first_in(box);
        do {
            sites_add(finder->cuts, index);
        } while (step_in(box, &index));
    }
    dynarray_free(&search.boxes);
    return status;
}

/* A bit for each site of a box. */
typedef struct bitmap {
    voxel_box box;
    uint8_t *bytes;
} bitmap;

/* Gives false for a site beyond the box. */
static bool place_in(const voxel_box *box, site_index index, size_t *place) {
    *place = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (index.at[axis] < box->low[axis] || index.at[axis] >= box->high[axis]) {
            return false;
        }
        *place = *place * (size_t)(box->high[axis] - box->low[axis]) +
                 (size_t)(index.at[axis] - box->low[axis]);
    }
    return true;
}

static void add_if_bordering(const finder *finder, const bitmap *inside, site_index index) {
    int dimension = finder->box.min.size;
    for (int n = 0; n < site_neighbours(dimension); n++) {
        site_index other = site_neighbour(index, dimension, n);
        size_t place = 0;
        if (!place_in(&inside->box, other, &place) ||
            !(inside->bytes[place / 8] >> place % 8 & 1)) {
            sites_add(finder->cuts, index);
            sites_add(finder->cuts, other);
        }
    }
}

/* Where only a distance's sign is trusted: the sites that have a neighbour on the other side. */
static mpmrt_status add_borders(const finder *finder, const shape *shape, voxel_box within) {
    lattice_search search = search_of(finder, shape, -INFINITY, 0);
    search.limit = SIZE_MAX / 2;
    size_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        count *= (size_t)(within.high[axis] - within.low[axis]);
    }
    bitmap inside = {within, calloc(count / 8 + 1, 1)};
    mpmrt_status status =
        inside.bytes ? run_search(&search, within) : OUT_OF_MEMORY(finder->room->gpu->errors);
    for (int pass = 0; !status && pass < 2; pass++) {
        for (size_t i = 0; i < search.boxes.count; i++) {
            const voxel_box *box = (const voxel_box *)search.boxes.items + i;
            site_index index = first_in(box);
            do {
                size_t place = 0;
                if (pass == 1) {
                    add_if_bordering(finder, &inside, index);
                } else if (place_in(&within, index, &place)) {
                    inside.bytes[place / 8] |= (uint8_t)(1U << place % 8);
                }
            } while (step_in(box, &index));
        }
    }
    free(inside.bytes);
    dynarray_free(&search.boxes);
    return status;
}

static double half_diagonal(const finder *finder) {
    return finder->cuts->spacing * sqrt(finder->box.min.size) / 2;
}

static mpmrt_status add_surface(const finder *finder, const shape *shape) {
    bounds box = bounds_overlap(finder->box, in_sites(finder->room, finder->cuts, shape->bounds));
    if (bounds_are_empty(box)) {
        return MPMRT_OK;
    }
    if (shape->trust == 0) {
        return add_borders(finder, shape, sites_meeting(box));
    }
    double reach = half_diagonal(finder) / shape->trust;
    return add_found(finder, search_of(finder, shape, -reach, reach), sites_meeting(box));
}

/* The layers of sites that the box's faces cut, as the domain's may deep inside the shape. */
static mpmrt_status add_faces(const finder *finder) {
    const shape *shape = finder->room->shape;
    for (int face = 0; face < 2 * finder->box.min.size; face++) {
        int axis = face / 2;
        double level = (face % 2 ? finder->box.max : finder->box.min).at[axis];
        voxel_box layer = sites_meeting(finder->box);
        layer.low[axis] = (int64_t)floor(level);
        layer.high[axis] = (int64_t)ceil(level);
        double reach = shape->trust > 0 ? half_diagonal(finder) / shape->trust : 0;
        TRY(add_found(finder, search_of(finder, shape, -INFINITY, reach), layer));
    }
    return MPMRT_OK;
}

/* ---- Measuring ------------------------------------------------------------------------------- */

/* The part of a site that is in the room's box, in metres. Gives false if there is none. */
static bool box_of(const finder *finder, site_index index, bounds *box) {
    const sites *cuts = finder->cuts;
    *box = (bounds){cuts->origin, cuts->origin};
    for (int axis = 0; axis < cuts->origin.size && axis < 3; axis++) {
        double low = fmax((double)index.at[axis], finder->box.min.at[axis]);
        double high = fmin((double)index.at[axis] + 1, finder->box.max.at[axis]);
        if (low >= high) {
            return false;
        }
        box->min.at[axis] += low * cuts->spacing;
        box->max.at[axis] += high * cuts->spacing;
    }
    return true;
}

/* Gives whether any site is neither whole nor empty. */
static bool note_portions(const finder *finder, const portion *portions) {
    const sites *cuts = finder->cuts;
    double whole = pow(cuts->spacing, cuts->origin.size);
    double rounding = room_rounding(finder->room) / cuts->spacing;
    bool is_any_cut = false;
    for (size_t i = 0; i < cuts->all.count; i++) {
        site *site = (struct site *)cuts->all.items + i;
        bounds box;
        portion part = box_of(finder, site->index, &box) ? *portions++ : (portion){0};
        double share = part.volume / whole;
        if (share < rounding) {
            site->own.volume = 0;
        } else if (share < 1 - rounding * cuts->origin.size) {
            vector offset = vector_subtract(bounds_middle(box), site_middle(cuts, site->index));
            vector moment = vector_add_scaled(part.moment, part.volume, offset);
            site->own = (portion){share, vector_scale(moment, 1 / (whole * cuts->spacing))};
            is_any_cut = true;
        }
    }
    return is_any_cut;
}

static mpmrt_status measure(const finder *finder) {
    sites *cuts = finder->cuts;
    bounds *boxes = calloc(cuts->all.count + 1, sizeof *boxes);
    portion *portions = calloc(cuts->all.count + 1, sizeof *portions);
    mpmrt_status status = boxes && portions ? MPMRT_OK : OUT_OF_MEMORY(finder->room->gpu->errors);
    size_t count = 0;
    for (size_t i = 0; !status && i < cuts->all.count; i++) {
        count += box_of(finder, ((const site *)cuts->all.items)[i].index, &boxes[count]);
    }
    status = status ? status : portions_measure(finder->room, boxes, count, portions);
    if (!status && !note_portions(finder, portions)) {
        sites_free(cuts);
    }
    free(boxes);
    free(portions);
    return status;
}

mpmrt_status cuts_find(const room *room, size_t limit, sites *cuts) {
    finder finder = {room, cuts, NEAR_PER_PARTICLE * (limit + 64), in_sites(room, cuts, room->box)};
    TRY(add_faces(&finder));
    TRY(room_is_box(room) ? MPMRT_OK : add_surface(&finder, room->shape));
    for (size_t i = 0; i < room->hole_count; i++) {
        TRY(add_surface(&finder, room->holes[i]));
    }
    TRY(dynarray_check(&cuts->all, room->gpu->errors));
    return cuts->all.count > 0 ? measure(&finder) : MPMRT_OK;
}
