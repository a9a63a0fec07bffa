/* Triangles over shared vertices, with no promise of how they meet. Without triangles, a cloud of
 * points. */
#pragma once

#include "base/bounds.h"
#include "base/dynarray.h"

typedef struct triangle {
    uint32_t corners[3]; /* anticlockwise from outside */
    uint32_t layer;      /* parts that overlap are in different layers */
    float flatness;      /* no normal at its corners is further from its own than this cosine */
} triangle;

typedef struct soup {
    dynarray vertices, triangles; /* of vector, and of triangle */
} soup;

static inline soup soup_empty(void) {
    return (soup){DYNARRAY_OF(vector), DYNARRAY_OF(triangle)};
}

static inline triangle *soup_triangle(const soup *soup, size_t index) {
    return (triangle *)soup->triangles.items + index;
}

static inline vector soup_vertex(const soup *soup, size_t index) {
    return ((const vector *)soup->vertices.items)[index];
}

/* Its area times its normal. */
static inline vector area_of(vector a, vector b, vector c) {
    return vector_scale(vector_cross(vector_subtract(b, a), vector_subtract(c, a)), 0.5);
}

static inline vector soup_area(const soup *soup, const triangle *triangle) {
    const uint32_t *at = triangle->corners;
    return area_of(soup_vertex(soup, at[0]), soup_vertex(soup, at[1]), soup_vertex(soup, at[2]));
}

/* Of the tetrahedron that it makes with the origin. */
static inline double soup_volume(const soup *soup, const triangle *triangle) {
    return vector_dot(soup_vertex(soup, triangle->corners[0]), soup_area(soup, triangle)) / 3;
}

/* 1 if it has an edge from one vertex to the other, -1 if it has one back, or 0. */
static inline int triangle_runs(const triangle *triangle, uint32_t from, uint32_t to) {
    const uint32_t *at = triangle->corners;
    for (int i = 0; i < 3; i++) {
        if (at[i] == from) {
            return (at[(i + 1) % 3] == to) - (at[(i + 2) % 3] == to);
        }
    }
    return 0;
}

mpmrt_status soup_check(const soup *soup, errors *errors);
void soup_free(soup *soup);
bounds soup_bounds(const soup *soup);

/* Copies the soup, with one vertex for all that round to the same multiple of `step`, and without
 * the vertices and triangles that this leaves idle. Free the copy whatever this returns. */
mpmrt_status soup_weld(const soup *from, double step, errors *errors, soup *welded);

/* The triangles around each vertex. */
typedef struct fans {
    uint32_t *starts; /* in `triangles`, with one more for the end */
    uint32_t *triangles;
} fans;

/* Free them whatever this returns. */
mpmrt_status fans_create(const soup *soup, errors *errors, fans *fans);
void fans_free(fans *fans);

/* The other triangles on the edge from a corner of one to its next. */
typedef struct edge {
    uint32_t from, to;
    int others;
    int balance;    /* how many more run from `from` to `to` than back, with the one itself */
    uint32_t other; /* the last of them */
} edge;

edge edge_of(const soup *soup, const fans *fans, uint32_t index, int corner);
