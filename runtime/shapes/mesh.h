/* Shapes made of triangles, or of balls around points. */
#pragma once

#include "meshes/bvh.h"
#include "meshes/relief.h"
#include "shapes/shape.h"

typedef struct mesh {
    shape_data data;
    trimesh capped;       /* the mesh, followed by caps over its holes */
    size_t own_triangles; /* how many come before the caps */
    bool encloses;        /* the capped mesh has a volume */
    bool is_open;         /* it has no volume, or its holes are too large to ignore */
    bool is_plain;        /* closed parts without overlaps, so sums give exact moments */
    bvh bvh;              /* without the caps; built when the mesh is first sampled */
    relief relief;        /* a terrain's, which takes the place of the BVH and of baking */
} mesh;

shape_constructor mesh_create, points_create;

/* Makes a shape of a terrain's triangles, and overwrites them. The vertices begin with the top's,
 * in a row for each z. */
mpmrt_status mesh_from_terrain(trimesh *triangles, size_t columns, size_t rows, errors *errors,
                               shape **created);

static inline const mesh *mesh_of(const shape *leaf) {
    return (const mesh *)leaf->data;
}

static inline bool leaf_is_terrain(const shape *leaf) {
    return leaf->kind == SHAPE_MESH && mesh_of(leaf)->relief.slabs;
}

/* The mesh without its caps. The result shares the mesh's memory. */
static inline trimesh mesh_without_caps(const mesh *mesh) {
    trimesh own = mesh->capped;
    own.triangles.count = mesh->own_triangles;
    return own;
}
