/* Turns a line, a surface or a solid into knots, and the elements that join them. */
#pragma once

#include "meshes/trimesh.h"
#include "physics/nets/net_pool.h"
#include "shapes/shape.h"

enum { MAX_KNOTS = 1 << 22 };

/* The first is per length, area or volume; the others are the inverses of the compliances. */
typedef struct fabric {
    double density, stretch, bend, volume;
    double spacing;
} fabric;

typedef struct weave {
    errors *errors;
    fabric fabric;
    dynarray places, masses; /* of vector and double, for each knot */
    dynarray elements;       /* segments or triangles first, which are drawn */
    size_t drawn;
    dynarray spans; /* one for each use of an edge, until they are merged */
} weave;

weave weave_begin(errors *errors, fabric fabric);
void weave_free(weave *weave);

mpmrt_status weave_rope(weave *weave, const mpmrt_array *points);

/* The parallelogram that the edge from `from` to `to` sweeps. */
mpmrt_status weave_sheet(weave *weave, vector from, vector to, vector across);

/* It takes the mean edge as the spacing. */
mpmrt_status weave_mesh(weave *weave, const shape *mesh);
mpmrt_status weave_solid(weave *weave, gpu *gpu, const shape *shape);

/* Merges the spans, and gives each element its pace. The highest frequency is in 1/s. */
mpmrt_status weave_finish(weave *weave, double *frequency);

/* For the files of this module. */
mpmrt_status weave_check_size(const weave *weave, double knots);
void weave_add_knot(weave *weave, vector place);
void weave_add_mass(weave *weave, const element *element, double size);
void weave_add_span(weave *weave, uint32_t a, uint32_t b, double size);
void weave_add_volume(weave *weave, element simplex, double size);
mpmrt_status weave_triangles(weave *weave, const dynarray *triangles);

static inline vector weave_place(const weave *weave, uint32_t knot) {
    return ((const vector *)weave->places.items)[knot];
}

static inline vector weave_between(const weave *weave, uint32_t from, uint32_t to) {
    return vector_subtract(weave_place(weave, to), weave_place(weave, from));
}
