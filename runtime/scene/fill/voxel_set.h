/* A sparse set of a lattice's voxels, each with the fragment of it that a body fills. A full voxel
 * holds one particle. */
#pragma once

#include "base/dynarray.h"
#include "shapes/clip.h"
#include "shapes/lattice.h"

typedef struct voxel {
    voxel_index index;
    fragment own;    /* in voxels, about its middle */
    fragment gained; /* merged from its neighbours */
    bool has_row;    /* the body has a point at its middle */
    bool is_crowded; /* other material is in it */
    bool is_host;    /* it becomes a particle */
} voxel;

typedef struct voxel_set {
    vector origin; /* the corner of voxel 0 */
    double spacing;
    dynarray all;  /* of voxel, in the order added */
    size_t *slots; /* a hash table of indices into `all`, counted from 1 */
    size_t slot_count;
} voxel_set;

static inline voxel_set voxel_set_on(vector origin, double spacing) {
    return (voxel_set){origin, spacing, DYNARRAY_OF(voxel)};
}

static inline voxel *voxel_at(const voxel_set *set, size_t i) {
    return (voxel *)set->all.items + i;
}

/* Adds a full voxel, unless the set has it. Pointers to voxels become invalid. Check `all` for
 * failure afterwards. */
void voxel_set_add(voxel_set *set, voxel_index index);

/* Returns NULL if the voxel is not in the set. */
voxel *voxel_set_find(const voxel_set *set, voxel_index index);

void voxel_set_free(voxel_set *set);

voxel_index voxel_around(const voxel_set *set, vector point);
vector voxel_middle(const voxel_set *set, voxel_index index);

/* A voxel's middle is tested this many spacings above where it is, so that a middle on the face
 * between two boxes belongs to exactly one of them, however the face was rounded. */
#define VOXEL_NUDGE 1e-6

static inline vector voxel_nudged(vector point, double spacing) {
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        point.at[axis] += VOXEL_NUDGE * spacing;
    }
    return point;
}

/* The size of a voxel's neighbourhood, which includes the voxel itself. */
static inline int voxel_neighbours(int dimension) {
    return dimension == 3 ? 27 : 9;
}

static inline voxel_index voxel_neighbour(voxel_index index, int dimension, int n) {
    for (int axis = 0; axis < dimension && axis < 3; axis++, n /= 3) {
        index.at[axis] += n % 3 - 1;
    }
    return index;
}
