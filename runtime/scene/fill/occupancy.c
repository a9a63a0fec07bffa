#include "scene/fill/occupancy.h"

#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "particles/fields.h"
#include "particles/origins.h"

/* A particle counts as a cube of its rest volume. Cubes in a disordered liquid leave gaps, so a
 * voxel is taken once this fraction of it is covered, or a particle's centre is in it. */
static const float TAKEN = 0.3F;

enum { BATCH = 1 << 16 };

typedef struct cube {
    vector middle;
    double side;
} cube;

/* ---- Cubes ----------------------------------------------------------------------------------- */

/* A hash table of the voxels that are to be filled. */
typedef struct voxel_map {
    struct slot {
        uint64_t key; /* 0 in a free slot */
        float covered;
        bool holds_middle; /* a particle's centre; in a cut voxel, within the new body's fragment */
    } * slots;
    size_t size;
    const voxel_set *lattice;
} voxel_map;

static uint64_t key_of(const double at[3]) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        key = random_mix(key, (uint64_t)(int64_t)floor(at[axis]));
    }
    return key | 1;
}

/* Returns the voxel's slot, or the free slot where it belongs. */
static struct slot *slot_for(const voxel_map *map, uint64_t key) {
    size_t i = (key >> 1) % map->size;
    while (map->slots[i].key && map->slots[i].key != key) {
        i = (i + 1) % map->size;
    }
    return &map->slots[i];
}

static vector in_voxels(const voxel_set *lattice, vector position) {
    return vector_scale(vector_subtract(position, lattice->origin), 1 / lattice->spacing);
}

static void cover(voxel_map *map, vector middle, double half) {
    int side = (int)ceil(2 * half) + 1;
    for (int n = 0; n < (int)pow(side, middle.size); n++) {
        double at[3] = {0};
        double share = 1;
        for (int axis = 0, rest = n; axis < middle.size && axis < 3; axis++, rest /= side) {
            at[axis] = floor(middle.at[axis] - half) + rest % side;
            double end = fmin(at[axis] + 1, middle.at[axis] + half);
            share *= fmax(end - fmax(at[axis], middle.at[axis] - half), 0);
        }
        struct slot *slot = share > 0 ? slot_for(map, key_of(at)) : NULL;
        if (slot && slot->key) {
            slot->covered += (float)share;
        }
    }
}

static struct slot *slot_at(const voxel_map *map, vector position) {
    return slot_for(map, key_of(in_voxels(map->lattice, position).at));
}

static void map_voxel(const voxel_map *map, vector position) {
    slot_at(map, position)->key = key_of(in_voxels(map->lattice, position).at);
}

/* `part` is the body's fraction of the voxel. Material that only abuts the body may cover all the
 * rest. */
static bool is_taken(const struct slot *slot, double part) {
    return slot->holds_middle || slot->covered >= (part < 1 ? 1 - part + TAKEN * part : TAKEN);
}

static void keep_row(mpmrt_array *rows, size_t row, size_t *kept) {
    size_t size = array_row_size(rows);
    memmove((char *)rows->data + (*kept)++ * size, (char *)rows->data + row * size, size);
}

static void drop_covered(const voxel_map *map, voxel_set *voxels, mpmrt_array *positions) {
    size_t kept = 0;
    for (size_t row = 0; row < positions->count; row++) {
        vector middle = array_vector(positions, row);
        voxel *cut = voxel_set_find(voxels, voxel_around(voxels, middle));
        if (!is_taken(slot_at(map, middle), cut ? cut->own.volume : 1)) {
            keep_row(positions, row, &kept);
        } else if (cut) {
            cut->own.volume = 0;
        }
    }
    /* Where the body overlaps material, the gaps among the cubes do not count as free. */
    bool overlaps = kept < positions->count;
    for (size_t i = 0; i < voxels->all.count; i++) {
        voxel *cut = voxel_at(voxels, i);
        const struct slot *slot = slot_at(map, voxel_middle(voxels, cut->index));
        cut->is_crowded = is_taken(slot, overlaps ? 1 : cut->own.volume);
    }
    positions->count = kept;
}

static mpmrt_status mark_middles(const voxel_map *map, const clipped_shape *clipped,
                                 const dynarray *cubes, const voxel_set *voxels) {
    errors *errors = clipped->gpu->errors;
    SCOPED(dynarray_free) dynarray in_cuts = DYNARRAY_OF(vector);
    for (size_t i = 0; i < cubes->count; i++) {
        vector middle = ((const cube *)cubes->items)[i].middle;
        const voxel *cut = voxel_set_find(voxels, voxel_around(voxels, middle));
        struct slot *slot = slot_at(map, middle);
        if (cut && cut->own.volume < 1) {
            dynarray_add(&in_cuts, &middle);
        } else {
            slot->holds_middle = slot->key != 0;
        }
    }
    const vector *middles = in_cuts.items;
    TRY(dynarray_check(&in_cuts, errors));
    SCRATCH(double, distances, in_cuts.count, errors);
    TRY(clipped_distances(clipped, middles, in_cuts.count, distances));
    for (size_t i = 0; i < in_cuts.count; i++) {
        slot_at(map, middles[i])->holds_middle |= distances[i] < 0;
    }
    return MPMRT_OK;
}

static mpmrt_status drop_in_cubes(const clipped_shape *clipped, const dynarray *cubes,
                                  voxel_set *voxels, mpmrt_array *positions) {
    size_t size = 2 * (positions->count + voxels->all.count) + 1;
    SCRATCH(struct slot, slots, size, clipped->gpu->errors);
    voxel_map map = {slots, size, voxels};
    for (size_t row = 0; row < positions->count; row++) {
        map_voxel(&map, array_vector(positions, row));
    }
    for (size_t i = 0; i < voxels->all.count; i++) {
        map_voxel(&map, voxel_middle(voxels, voxel_at(voxels, i)->index));
    }
    for (size_t i = 0; i < cubes->count; i++) {
        const cube *own = (const cube *)cubes->items + i;
        cover(&map, in_voxels(voxels, own->middle), own->side / voxels->spacing / 2);
    }
    TRY(mark_middles(&map, clipped, cubes, voxels));
    drop_covered(&map, voxels, positions);
    return MPMRT_OK;
}

/* ---- Shapes ---------------------------------------------------------------------------------- */

static mpmrt_status drop_in_holes(const clipped_shape *clipped, mpmrt_array *positions) {
    SCRATCH(vector, points, BATCH, clipped->gpu->errors);
    SCRATCH(double, distances, BATCH, clipped->gpu->errors);
    size_t kept = 0;
    for (size_t done = 0; done < positions->count; done += BATCH) {
        size_t count = positions->count - done < BATCH ? positions->count - done : BATCH;
        for (size_t i = 0; i < count; i++) {
            points[i] = voxel_nudged(array_vector(positions, done + i), clipped->spacing);
            distances[i] = -INFINITY;
        }
        TRY(clipped_subtract_holes(clipped, points, count, distances));
        for (size_t i = 0; i < count; i++) {
            if (distances[i] <= 0) {
                keep_row(positions, done + i, &kept);
            }
        }
    }
    positions->count = kept;
    return MPMRT_OK;
}

mpmrt_status occupancy_drop(const occupancy *occupancy, const clipped_shape *clipped,
                            voxel_set *voxels, mpmrt_array *positions) {
    TRY(clipped->hole_count > 0 ? drop_in_holes(clipped, positions) : MPMRT_OK);
    return occupancy->cubes.count > 0 ? drop_in_cubes(clipped, &occupancy->cubes, voxels, positions)
                                      : MPMRT_OK;
}

/* ---- Finding what is there ------------------------------------------------------------------- */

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

/* Whether all of a body's particles are where they were added. The hash tells the body from another
 * that has taken its ids since a restore. */
static bool is_in_place(const world *world, const footprint *footprint, const mpmrt_array *present,
                        size_t *first_row) {
    const origin *origins = world->origins.items;
    const origin *first = origins_find(world, footprint->first_id);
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

/* Cubes and shapes agree on a lattice that they share. On another lattice, they differ in a layer
 * of voxels, whose size this estimates. */
static double estimate_doubt(const body *body, double spacing, int dimension) {
    double side = pow(body->footprint.count, 1.0 / dimension) * body->spacing / spacing;
    bool agrees = body->spacing == spacing && !body->footprint.is_jittered;
    return agrees ? 0 : 2 * dimension * pow(side + 1, dimension - 1);
}

/* Avoids fmin and fmax, which are calls, since each new body is tested against every other. */
static bool may_reach(const footprint *footprint, const bounds *region) {
    bool meets = footprint->shape;
    for (int axis = 0; meets && axis < region->min.size; axis++) {
        meets = footprint->shape->bounds.min.at[axis] <= region->max.at[axis] &&
                footprint->shape->bounds.max.at[axis] >= region->min.at[axis];
    }
    return meets;
}

/* If a body is unmoved, zeroes its particles' shares, so that they make no cubes. */
static bool claim_particles(const world *world, const footprint *own, const mpmrt_array *present,
                            mpmrt_array *shares) {
    size_t first = 0;
    if (own->steps != world->steps || !is_in_place(world, own, present, &first) ||
        array_get(shares, first, 0) == 0) {
        return false;
    }
    for (size_t row = first; row < first + own->count; row++) {
        array_set(shares, row, 0, 0);
    }
    return true;
}

/* Lists the unmoved bodies nearby. Without `present`, all are known to be unmoved. */
static void list_shapes(const world *world, const clipped_shape *clipped,
                        const mpmrt_array *present, mpmrt_array *shares, occupancy *found) {
    bounds reach = bounds_grown(clipped->box, world->settings.dx);
    for (size_t i = world->bodies.count; i-- > 0;) {
        const body *body = world->bodies.items[i];
        const footprint *own = &body->footprint;
        if (may_reach(own, &reach) && (!present || claim_particles(world, own, present, shares))) {
            bounds shared = bounds_overlap(clipped->box, own->shape->bounds);
            if (!bounds_are_empty(bounds_grown(shared, -1e-6 * clipped->spacing))) {
                dynarray_add(&found->shapes, (const void *)&own->shape);
            }
            found->doubt += estimate_doubt(body, clipped->spacing, clipped->box.min.size);
        }
    }
}

static void list_cubes(double dx, bounds region, const mpmrt_array *present,
                       const mpmrt_array *shares, occupancy *found) {
    bounds near = bounds_grown(region, dx); /* no particle acts beyond its kernel's support */
    for (size_t row = 0; row < present->count; row++) {
        vector position = array_vector(present, row);
        double share = array_get(shares, row, 0);
        if (share > 0 && bounds_contain(near, position)) {
            dynarray_add(&found->cubes,
                         &(cube){position, fmin(pow(share, 1.0 / position.size), 2) * dx});
            found->doubt += share != pow(2, -position.size);
        }
    }
}

/* Releases the shapes of bodies that may have moved. A snapshot may bring back the start of the
 * run, so the bodies from then keep theirs. */
static void release_stale_shapes(const world *world) {
    FOR_EACH(body, added, &world->bodies) {
        footprint *own = &added->footprint;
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

static mpmrt_status find_in_particles(world *world, const clipped_shape *clipped,
                                      occupancy *found) {
    release_stale_shapes(world);
    if (world->particles.count == 0) {
        return MPMRT_OK;
    }
    SCOPED(mpmrt_array_free) mpmrt_array present = {0};
    SCOPED(mpmrt_array_free) mpmrt_array shares = {0};
    TRY(origins_forget_removed(world));
    TRY(field_read(world, FIELD_POSITION, &present));
    TRY(field_read(world, FIELD_SHARE, &shares));
    list_shapes(world, clipped, &present, &shares, found);
    list_cubes(world->settings.dx, clipped->box, &present, &shares, found);
    return dynarray_check(&found->cubes, world->errors);
}

mpmrt_status occupancy_find(world *world, clipped_shape *clipped, occupancy *found) {
    *found = (occupancy){DYNARRAY_OF(const shape *), DYNARRAY_OF(cube)};
    if (occupancy_is_pristine(world)) {
        /* Reading the particles for each of many bodies would take quadratic time. */
        list_shapes(world, clipped, NULL, NULL, found);
    } else {
        TRY(find_in_particles(world, clipped, found));
    }
    clipped->holes = (const shape *const *)found->shapes.items;
    clipped->hole_count = found->shapes.count;
    return dynarray_check(&found->shapes, world->errors);
}

void occupancy_free(occupancy *occupancy) {
    dynarray_free(&occupancy->shapes);
    dynarray_free(&occupancy->cubes);
}
