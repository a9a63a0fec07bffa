/* The steps that turn the faces of a file into a sound mesh, in order. From trimesh_drop_back_sides
 * on, they need a welded mesh. */
#pragma once

#include "meshes/trimesh.h"

/* A union-find forest, in which a set's root is its least element. Each element's link is how far
 * back its parent is, so zeros are a forest of separate elements. */
static inline uint32_t root_of(uint32_t *links, uint32_t element) {
    for (; links[element]; element -= links[element]) {
        links[element] += links[element - links[element]];
    }
    return element;
}

static inline void join_sets(uint32_t *links, uint32_t a, uint32_t b) {
    a = root_of(links, a);
    b = root_of(links, b);
    links[a > b ? a : b] = a > b ? a - b : b - a;
}

/* Appends triangles that cover the faces, which may be concave. `counts` holds each face's number
 * of corners as a uint32_t, and `corners` is overwritten. A repeated face is cut in the same way as
 * the first, so that the two sides of a warped face enclose no volume. */
mpmrt_status trimesh_add_faces(trimesh *mesh, uint32_t *corners, const dynarray *counts,
                               errors *errors);

/* Drops degenerate triangles that reach out of the box around the others, since they would set the
 * mesh's size, and so its precision. Those within the box stay, since they may close seams. A
 * triangle is degenerate if its width is under `flat` times its length or the mesh's. Returns how
 * many were dropped. */
size_t trimesh_drop_spikes(trimesh *mesh, double flat);

/* Drops the second copy of a face, such as the back that some programs save for each front. A wall
 * that two solids share keeps both sides. `dropped` counts triangles. */
mpmrt_status trimesh_drop_back_sides(trimesh *mesh, errors *errors, size_t *dropped);

typedef struct orientation {
    size_t flipped; /* triangles */
    bool is_plain;  /* every part is closed, and can overlap another only as its cavity */
} orientation;

/* Makes the triangles face outward, and puts parts that overlap into different layers. */
mpmrt_status trimesh_orient(trimesh *mesh, errors *errors, orientation *result);

/* Appends a fan of triangles over each hole. `area` is the sum of the holes' projected areas, to
 * which a crack adds nothing. */
mpmrt_status trimesh_cap_holes(trimesh *mesh, errors *errors, double *area);
