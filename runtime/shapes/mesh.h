/* Shapes made of triangles, or of balls around points. */
#pragma once

#include "meshes/bvh.h"
#include "shapes/shape.h"

typedef struct mesh {
    shape_data data;
    trimesh capped;       /* the mesh, followed by caps over its holes */
    size_t own_triangles; /* how many come before the caps */
    bool encloses;        /* the capped mesh has a volume */
    bool is_open;         /* it has no volume, or its holes are too large to ignore */
    bool is_plain;        /* closed parts without overlaps, so sums give exact moments */
    bool is_terrain;      /* a heightfield, whose size the user has given in metres */
    bvh bvh;              /* without the caps; built when the mesh is first sampled */
} mesh;

shape_constructor mesh_create, points_create;

/* Makes a shape of triangles in space, and overwrites them. `name` is for messages. */
mpmrt_status mesh_from(trimesh *triangles, const char *name, errors *errors, shape **created);

static inline const mesh *mesh_of(const shape *leaf) {
    return (const mesh *)leaf->data;
}

/* The mesh without its caps. The result shares the mesh's memory. */
static inline trimesh mesh_without_caps(const mesh *mesh) {
    trimesh own = mesh->capped;
    own.triangles.count = mesh->own_triangles;
    return own;
}
