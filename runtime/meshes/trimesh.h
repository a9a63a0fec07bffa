/* An indexed triangle mesh, which need not be closed or manifold. Without triangles, it is a point
 * cloud. */
#pragma once

#include "base/bounds.h"
#include "base/dynarray.h"
#include "base/random.h"
#include "base/scratch.h"

typedef struct triangle {
    uint32_t corners[3]; /* anticlockwise from outside */
    uint32_t layer;      /* parts that overlap are in different layers */
    float flatness;      /* the least cosine between its normal and those around its corners */
} triangle;

typedef struct trimesh {
    dynarray vertices, triangles; /* of vector, and of triangle */
} trimesh;

static inline trimesh trimesh_empty(void) {
    return (trimesh){DYNARRAY_OF(vector), DYNARRAY_OF(triangle)};
}

static inline triangle *trimesh_triangle(const trimesh *mesh, size_t index) {
    return (triangle *)mesh->triangles.items + index;
}

static inline vector trimesh_vertex(const trimesh *mesh, size_t index) {
    return ((const vector *)mesh->vertices.items)[index];
}

/* A triangle's area times its unit normal. */
static inline vector area_of(vector a, vector b, vector c) {
    return vector_scale(vector_cross(vector_subtract(b, a), vector_subtract(c, a)), 0.5);
}

static inline vector triangle_area(const trimesh *mesh, const triangle *triangle) {
    const uint32_t *at = triangle->corners;
    return area_of(trimesh_vertex(mesh, at[0]), trimesh_vertex(mesh, at[1]),
                   trimesh_vertex(mesh, at[2]));
}

/* 1 if the triangle has the edge from `from` to `to`, -1 if it has the reverse, and otherwise 0. */
static inline int edge_direction(const triangle *triangle, uint32_t from, uint32_t to) {
    const uint32_t *at = triangle->corners;
    for (int i = 0; i < 3; i++) {
        if (at[i] == from) {
            return (at[(i + 1) % 3] == to) - (at[(i + 2) % 3] == to);
        }
    }
    return 0;
}

/* The reverse edge has the negated hash, so a sum over a closed surface is 0. */
static inline uint64_t edge_hash(uint64_t from, uint64_t to) {
    return random_mix(from, to) - random_mix(to, from);
}

mpmrt_status trimesh_check(const trimesh *mesh, errors *errors);
void trimesh_free(trimesh *mesh);
bounds trimesh_bounds(const trimesh *mesh);
double trimesh_area(const trimesh *mesh);

/* Sums tetrahedra from `apex`. One near the mesh keeps the digits of a mesh far from the origin. */
double trimesh_volume(const trimesh *mesh, vector apex);

/* Copies a mesh, with one vertex for all that round to the same multiple of `step`. Drops unused
 * vertices and collapsed triangles. Free the copy whatever this returns. */
mpmrt_status trimesh_weld(const trimesh *from, double step, errors *errors, trimesh *welded);

/* Removes detail, moving the surface by at most about `tolerance`. A closed mesh stays closed. The
 * list of vertices does not change, though fewer are used. */
mpmrt_status trimesh_simplify(trimesh *mesh, double tolerance, errors *errors);

/* The triangles around each vertex. */
typedef struct fans {
    uint32_t *starts; /* each vertex's first entry in `triangles`, and one more for the end */
    uint32_t *triangles;
} fans;

/* Free the fans whatever this returns. */
mpmrt_status fans_create(const trimesh *mesh, errors *errors, fans *fans);
void fans_free(fans *fans);

/* The edge from a corner of a triangle to the next corner. */
typedef struct edge {
    uint32_t from, to;
    int others;     /* how many other triangles share it */
    int balance;    /* all triangles that run from `from` to `to`, less those that run back */
    uint32_t other; /* the last of the others */
} edge;

edge edge_of(const trimesh *mesh, const fans *fans, uint32_t index, int corner);
