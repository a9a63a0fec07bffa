#include "sim/occupancy.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "sim/fields.h"

/* A particle counts as a cube of its rest volume. Cubes in a disordered liquid leave gaps, so a
 * voxel is taken when this share of it is covered, or when a particle's middle is in it. */
static const float TAKEN = 0.3F;

/* A hash table of the voxels that are to be filled. */
typedef struct voxel_map {
    struct voxel {
        uint64_t key; /* 0 while free */
        float covered;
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
    struct voxel *own = entry_for(map, key_of(middle.at));
    own->covered += own->key ? TAKEN : 0;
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

static void drop_covered(voxel_map *map, mpmrt_array *positions) {
    size_t kept = 0;
    size_t size = array_row_size(positions);
    for (size_t row = 0; row < positions->count; row++) {
        if (entry_for(map, key_of(in_voxels(map, array_vector(positions, row)).at))->covered <
            TAKEN) {
            memmove((char *)positions->data + kept++ * size, (char *)positions->data + row * size,
                    size);
        }
    }
    positions->count = kept;
}

static mpmrt_status drop_near(world *world, voxel_map *map, bounds region,
                              const mpmrt_array *present, const mpmrt_array *shares,
                              mpmrt_array *positions) {
    map->voxels = calloc(map->size, sizeof *map->voxels);
    if (!map->voxels) {
        return OUT_OF_MEMORY(world->errors);
    }
    for (size_t row = 0; row < positions->count; row++) {
        uint64_t key = key_of(in_voxels(map, array_vector(positions, row)).at);
        entry_for(map, key)->key = key;
    }
    double dx = world->settings.dx;
    for (size_t row = 0; row < present->count; row++) {
        vector position = array_vector(present, row);
        if (is_near(region, position, dx)) { /* no particle acts on more than its support */
            double side = fmin(pow(array_get(shares, row, 0), 1.0 / position.size), 2) * dx;
            cover(map, in_voxels(map, position), side / map->spacing / 2);
        }
    }
    drop_covered(map, positions);
    free(map->voxels);
    return MPMRT_OK;
}

mpmrt_status drop_occupied(world *world, bounds region, double spacing, mpmrt_array *positions) {
    if (world->particles.count == 0) {
        return MPMRT_OK;
    }
    size_t wanted = positions->count;
    voxel_map map = {NULL, 2 * wanted + 1, world->settings.domain.min, spacing};
    mpmrt_array present = {0};
    mpmrt_array shares = {0};
    mpmrt_status status = field_read(world, FIELD_POSITION, &present);
    status = status ? status : field_read(world, FIELD_SHARE, &shares);
    status = status ? status : drop_near(world, &map, region, &present, &shares, positions);
    mpmrt_array_free(&present);
    mpmrt_array_free(&shares);
    if (positions->count < wanted) {
        warn(world->errors,
             "%zu of the shape's %zu particles are skipped: material is already there",
             wanted - positions->count, wanted);
    }
    return status;
}
