#include "scene/fill/occupancy.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "particles/fields.h"
#include "particles/origins.h"

/* A particle counts as a cube of its rest volume. Cubes in a disordered liquid leave gaps, so a
 * voxel is taken when this share of it is covered, or when a particle's middle is in it. */
static const float TAKEN = 0.3F;

enum { BATCH = 1 << 16 };

typedef struct cube {
    vector middle;
    double side;
} cube;

/* ---- Cubes ----------------------------------------------------------------------------------- */

/* A hash table of the voxels that are to be filled. */
typedef struct voxel_map {
    struct voxel {
        uint64_t key; /* 0 while free */
        float covered;
        bool holds_middle; /* of a particle; in a cut voxel, within the new body's part */
    } * voxels;
    size_t size;
    vector origin;
    double spacing;
} voxel_map;

static uint64_t key_of(const double at[3]) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        key = random_mix(key, (uint64_t)(int64_t)floor(at[axis]));
    }
    return key | 1;
}

/* The voxel's entry, or the free one where it would go. */
static struct voxel *entry_for(const voxel_map *map, uint64_t key) {
    size_t i = (key >> 1) % map->size;
    while (map->voxels[i].key && map->voxels[i].key != key) {
        i = (i + 1) % map->size;
    }
    return &map->voxels[i];
}

static vector in_voxels(const voxel_map *map, vector position) {
    return vector_scale(vector_subtract(position, map->origin), 1 / map->spacing);
}

static double overlap(double voxel, double middle, double half) {
    return fmin(voxel + 1, middle + half) - fmax(voxel, middle - half);
}

static void cover(voxel_map *map, vector middle, double half) {
    int side = (int)ceil(2 * half) + 1;
    for (int n = 0; n < (int)pow(side, middle.size); n++) {
        double at[3] = {0};
        double share = 1;
        for (int axis = 0, rest = n; axis < middle.size && axis < 3; axis++, rest /= side) {
            at[axis] = floor(middle.at[axis] - half) + rest % side;
            share *= fmax(overlap(at[axis], middle.at[axis], half), 0);
        }
        struct voxel *voxel = share > 0 ? entry_for(map, key_of(at)) : NULL;
        if (voxel && voxel->key) {
            voxel->covered += (float)share;
        }
    }
}

static struct voxel *voxel_at(const voxel_map *map, vector position) {
    return entry_for(map, key_of(in_voxels(map, position).at));
}

static void map_voxel(const voxel_map *map, vector position) {
    voxel_at(map, position)->key = key_of(in_voxels(map, position).at);
}

/* Material that only abuts the body may cover all of the voxel but the body's part. */
static bool is_taken(const struct voxel *voxel, double part) {
    return voxel->holds_middle || voxel->covered >= (part < 1 ? 1 - part + TAKEN * part : TAKEN);
}

static void keep_row(mpmrt_array *rows, size_t row, size_t *kept) {
    size_t size = array_row_size(rows);
    memmove((char *)rows->data + (*kept)++ * size, (char *)rows->data + row * size, size);
}

static void drop_covered(const voxel_map *map, sites *cuts, mpmrt_array *positions) {
    size_t kept = 0;
    for (size_t row = 0; row < positions->count; row++) {
        vector middle = array_vector(positions, row);
        site *cut = sites_find(cuts, site_around(cuts, middle));
        if (!is_taken(voxel_at(map, middle), cut ? cut->own.volume : 1)) {
            keep_row(positions, row, &kept);
        } else if (cut) {
            cut->own.volume = 0;
        }
    }
    /* Where the body overlaps material, the gaps among that material's cubes are no room. */
    bool overlaps = kept < positions->count;
    for (size_t i = 0; i < cuts->all.count; i++) {
        site *cut = (site *)cuts->all.items + i;
        const struct voxel *voxel = voxel_at(map, site_middle(cuts, cut->index));
        cut->is_crowded = is_taken(voxel, overlaps ? 1 : cut->own.volume);
    }
    positions->count = kept;
}

static mpmrt_status mark_middles(const voxel_map *map, const room *room, const dynarray *cubes,
                                 const sites *cuts) {
    errors *errors = room->gpu->errors;
    dynarray in_cuts = DYNARRAY_OF(vector);
    for (size_t i = 0; i < cubes->count; i++) {
        vector middle = ((const cube *)cubes->items)[i].middle;
        const site *cut = sites_find(cuts, site_around(cuts, middle));
        struct voxel *voxel = voxel_at(map, middle);
        if (cut && cut->own.volume < 1) {
            dynarray_add(&in_cuts, &middle);
        } else {
            voxel->holds_middle = voxel->key != 0;
        }
    }
    const vector *middles = in_cuts.items;
    double *distances = calloc(in_cuts.count + 1, sizeof *distances);
    mpmrt_status status = distances ? dynarray_check(&in_cuts, errors) : OUT_OF_MEMORY(errors);
    status = status ? status : room_distances(room, middles, in_cuts.count, distances);
    for (size_t i = 0; !status && i < in_cuts.count; i++) {
        voxel_at(map, middles[i])->holds_middle |= distances[i] < 0;
    }
    free(distances);
    dynarray_free(&in_cuts);
    return status;
}

static mpmrt_status drop_in_cubes(const room *room, const dynarray *cubes, sites *cuts,
                                  mpmrt_array *positions) {
    size_t size = 2 * (positions->count + cuts->all.count) + 1;
    voxel_map map = {calloc(size, sizeof *map.voxels), size, cuts->origin, cuts->spacing};
    if (!map.voxels) {
        return OUT_OF_MEMORY(room->gpu->errors);
    }
    for (size_t row = 0; row < positions->count; row++) {
        map_voxel(&map, array_vector(positions, row));
    }
    for (size_t i = 0; i < cuts->all.count; i++) {
        map_voxel(&map, site_middle(cuts, ((const site *)cuts->all.items)[i].index));
    }
    for (size_t i = 0; i < cubes->count; i++) {
        const cube *own = (const cube *)cubes->items + i;
        cover(&map, in_voxels(&map, own->middle), own->side / map.spacing / 2);
    }
    mpmrt_status status = mark_middles(&map, room, cubes, cuts);
    if (!status) {
        drop_covered(&map, cuts, positions);
    }
    free(map.voxels);
    return status;
}

/* ---- Shapes ---------------------------------------------------------------------------------- */

static mpmrt_status drop_in_holes(const room *room, mpmrt_array *positions) {
    vector *points = calloc(BATCH, sizeof *points);
    double *distances = calloc(BATCH, sizeof *distances);
    mpmrt_status status = points && distances ? MPMRT_OK : OUT_OF_MEMORY(room->gpu->errors);
    size_t kept = 0;
    for (size_t done = 0; !status && done < positions->count; done += BATCH) {
        size_t count = positions->count - done < BATCH ? positions->count - done : BATCH;
        for (size_t i = 0; i < count; i++) {
            points[i] = site_nudged(array_vector(positions, done + i), room->spacing);
            distances[i] = -INFINITY;
        }
        status = room_subtract_holes(room, points, count, distances);
        for (size_t i = 0; i < count; i++) {
            if (distances[i] <= 0) {
                keep_row(positions, done + i, &kept);
            }
        }
    }
    positions->count = kept;
    free(points);
    free(distances);
    return status;
}

mpmrt_status occupancy_drop(const occupancy *occupancy, const room *room, sites *cuts,
                            mpmrt_array *positions) {
    TRY(room->hole_count > 0 ? drop_in_holes(room, positions) : MPMRT_OK);
    return occupancy->cubes.count > 0 ? drop_in_cubes(room, &occupancy->cubes, cuts, positions)
                                      : MPMRT_OK;
}

/* ---- What is there --------------------------------------------------------------------------- */

static uint64_t hash_of(const origin *origins, size_t count) {
    uint64_t hash = 0;
    for (size_t row = 0; row < count; row++) {
        uint64_t bits[3];
        memcpy(bits, origins[row].at, sizeof bits);
        hash = random_mix(hash ^ bits[0], bits[1] + 3 * bits[2] + origins[row].id);
    }
    return hash;
}

footprint footprint_of(const world *world, const shape *shape, size_t count, bool is_jittered) {
    const origin *first = (const origin *)world->origins.items + world->origins.count - count;
    return (footprint){shape_keep(shape), world->steps,          first->id,
                       (uint32_t)count,   hash_of(first, count), is_jittered};
}

static int compare_id(const void *id, const void *item) {
    uint32_t own = ((const origin *)item)->id;
    return (*(const uint32_t *)id > own) - (*(const uint32_t *)id < own);
}

/* The hash tells the body from one that has taken its ids since a restore. */
static bool is_in_place(const world *world, const footprint *footprint, const mpmrt_array *present,
                        size_t *first_row) {
    const origin *origins = world->origins.items;
    const origin *first =
        bsearch(&footprint->first_id, origins, present->count, sizeof *origins, compare_id);
    *first_row = first ? (size_t)(first - origins) : 0;
    if (!first || *first_row + footprint->count > present->count ||
        hash_of(first, footprint->count) != footprint->hash) {
        return false;
    }
    for (size_t row = *first_row; row < *first_row + footprint->count; row++) {
        for (int axis = 0; axis < present->width; axis++) {
            double moved = array_get(present, row, axis) - origins[row].at[axis];
            if (fabs(moved) > 1e-6 * world->settings.dx) {
                return false;
            }
        }
    }
    return true;
}

/* Cubes and shapes agree on a lattice that they share. On another, they differ in a layer. */
static double doubt_about(const body *body, double spacing, int dimension) {
    double side = pow(body->footprint.count, 1.0 / dimension) * body->spacing / spacing;
    bool agrees = body->spacing == spacing && !body->footprint.is_jittered;
    return agrees ? 0 : 2 * dimension * pow(side + 1, dimension - 1);
}

static void list_shape(const body *body, const room *room, occupancy *found) {
    bounds shared = bounds_overlap(room->box, body->footprint.shape->bounds);
    if (!bounds_are_empty(bounds_grown(shared, -1e-6 * room->spacing))) {
        dynarray_add(&found->shapes, (const void *)&body->footprint.shape);
    }
    found->doubt += doubt_about(body, room->spacing, room->box.min.size);
}

/* Without fmin and fmax, which are calls, since each new body is held against every other. */
static bool may_reach(const footprint *footprint, const bounds *region) {
    bool meets = footprint->shape;
    for (int axis = 0; meets && axis < region->min.size; axis++) {
        meets = footprint->shape->bounds.min.at[axis] <= region->max.at[axis] &&
                footprint->shape->bounds.max.at[axis] >= region->min.at[axis];
    }
    return meets;
}

/* Lists the unmoved bodies, and takes away their particles' shares. */
static void list_shapes(const world *world, const room *room, const mpmrt_array *present,
                        mpmrt_array *shares, occupancy *found) {
    bounds reach = bounds_grown(room->box, world->settings.dx);
    for (size_t i = world->bodies.count; i-- > 0;) {
        const body *body = world->bodies.items[i];
        const footprint *own = &body->footprint;
        size_t first = 0;
        if (own->steps != world->steps || !may_reach(own, &reach) ||
            !is_in_place(world, own, present, &first) || array_get(shares, first, 0) == 0) {
            continue;
        }
        for (size_t row = first; row < first + own->count; row++) {
            array_set(shares, row, 0, 0);
        }
        list_shape(body, room, found);
    }
}

static bool is_near(bounds region, vector point, double reach) {
    for (int axis = 0; axis < point.size; axis++) {
        if (point.at[axis] < region.min.at[axis] - reach ||
            point.at[axis] > region.max.at[axis] + reach) {
            return false;
        }
    }
    return true;
}

static void list_cubes(double dx, bounds region, const mpmrt_array *present,
                       const mpmrt_array *shares, occupancy *found) {
    for (size_t row = 0; row < present->count; row++) {
        vector position = array_vector(present, row);
        double share = array_get(shares, row, 0);
        if (share > 0 && is_near(region, position, dx)) { /* none acts on more than its support */
            dynarray_add(&found->cubes,
                         &(cube){position, fmin(pow(share, 1.0 / position.size), 2) * dx});
            found->doubt += share != pow(2, -position.size);
        }
    }
}

/* A snapshot may bring back the start of the run, so the bodies from then keep their shapes. */
static void release_stale_shapes(const world *world) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        footprint *own = &((body *)world->bodies.items[i])->footprint;
        if (own->steps > 0 && own->steps != world->steps) {
            shape_release(own->shape);
            own->shape = NULL;
        }
    }
}

bool occupancy_is_pristine(const world *world) {
    if (world->bodies.count == 0) {
        return world->particles.count == 0;
    }
    const body *last = world->bodies.items[world->bodies.count - 1];
    return last->pristine_revision > 0 && last->pristine_revision == world->revision &&
           last->pristine_steps == world->steps;
}

/* It reads no particles, which for each of many bodies would take quadratic time. */
static mpmrt_status survey_footprints(const world *world, const room *room, occupancy *found) {
    bounds reach = bounds_grown(room->box, world->settings.dx);
    for (size_t i = world->bodies.count; i-- > 0;) {
        const body *body = world->bodies.items[i];
        if (may_reach(&body->footprint, &reach)) {
            list_shape(body, room, found);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status survey_particles(world *world, const room *room, occupancy *found) {
    release_stale_shapes(world);
    if (world->particles.count == 0) {
        return MPMRT_OK;
    }
    mpmrt_array present = {0};
    mpmrt_array shares = {0};
    mpmrt_status status = origins_forget_removed(world);
    status = status ? status : field_read(world, FIELD_POSITION, &present);
    status = status ? status : field_read(world, FIELD_SHARE, &shares);
    if (!status) {
        list_shapes(world, room, &present, &shares, found);
        list_cubes(world->settings.dx, room->box, &present, &shares, found);
    }
    mpmrt_array_free(&present);
    mpmrt_array_free(&shares);
    return status;
}

mpmrt_status occupancy_survey(world *world, room *room, occupancy *found) {
    *found = (occupancy){DYNARRAY_OF(const shape *), DYNARRAY_OF(cube)};
    mpmrt_status status = occupancy_is_pristine(world) ? survey_footprints(world, room, found)
                                                       : survey_particles(world, room, found);
    room->holes = (const shape *const *)found->shapes.items;
    room->hole_count = found->shapes.count;
    status = status ? status : dynarray_check(&found->shapes, world->errors);
    return status ? status : dynarray_check(&found->cubes, world->errors);
}

void occupancy_free(occupancy *occupancy) {
    dynarray_free(&occupancy->shapes);
    dynarray_free(&occupancy->cubes);
}
