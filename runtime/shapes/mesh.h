/* Shapes of triangles, and of balls about points. */
#pragma once

#include "meshes/orient.h"
#include "meshes/tree.h"
#include "shapes/shape.h"

typedef struct mesh {
    shape_data data;
    soup capped;          /* with fans over its holes */
    size_t own_triangles; /* those before the fans */
    bool encloses;        /* with the fans, it has a volume */
    bool is_open;         /* it has none, or its holes are more than flaws */
    bool is_plain;        /* sums over its triangles give its moments */
    bool is_terrain;      /* the user has given its size in metres */
    tree tree;            /* of its own triangles, once it has been sampled */
} mesh;

mpmrt_status mesh_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status points_create(workshop workshop, const mpmrt_entry *settings, shape **created);

/* From triangles in space, which this moves. Messages call it `name`. */
mpmrt_status mesh_from(soup *triangles, const char *name, errors *errors, shape **created);

static inline const mesh *mesh_of(const shape *leaf) {
    return (const mesh *)leaf->data;
}

/* It shares the mesh's memory. */
static inline soup mesh_own_soup(const mesh *mesh) {
    soup own = mesh->capped;
    own.triangles.count = mesh->own_triangles;
    return own;
}

/* In the shape's own frame. */
double mesh_reach(const shape *leaf, vector direction);
