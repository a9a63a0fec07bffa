/* Turns a line, a surface or a solid into knots, and the elements that join them. */
#pragma once

#include "meshes/trimesh.h"
#include "physics/nets/shared.h"
#include "shapes/shape.h"

enum { MAX_KNOTS = 1 << 22 };

typedef struct fabric {
    double density;               /* per length, area or volume */
    double stretch, bend, volume; /* the inverses of the compliances */
    double spacing;
} fabric;

typedef struct net_mesh {
    errors *errors;
    fabric fabric;
    dynarray places, masses; /* a vector and a double for each knot */
    dynarray elements;
    size_t drawn;   /* the first elements, which are segments or triangles */
    dynarray edges; /* a STRETCH for each use of an edge, until they are merged */
} net_mesh;

net_mesh net_mesh_begin(errors *errors, fabric fabric);
void net_mesh_free(net_mesh *mesh);

mpmrt_status discretize_rope(net_mesh *mesh, const mpmrt_array *points);

/* The parallelogram that the edge from `from` to `to` sweeps. */
mpmrt_status discretize_sheet(net_mesh *mesh, vector from, vector to, vector across);

/* For a shape that is a triangle mesh. The spacing becomes its mean edge. */
mpmrt_status discretize_surface(net_mesh *mesh, const shape *shape);
mpmrt_status discretize_solid(net_mesh *mesh, gpu *gpu, const shape *shape);

/* Merges the edges, and bounds the elements' frequencies. The highest is given in 1/s. */
mpmrt_status net_mesh_finish(net_mesh *mesh, double *frequency);

/* Helpers of the functions above. A `size` is a length, an area or a volume. */
mpmrt_status net_mesh_check_size(const net_mesh *mesh, double knots);
void net_mesh_add_knot(net_mesh *mesh, vector place);
void net_mesh_add_mass(net_mesh *mesh, const element *element, double size);
void net_mesh_add_edge(net_mesh *mesh, uint32_t a, uint32_t b, double size);
void net_mesh_add_simplex(net_mesh *mesh, element simplex, double size);
mpmrt_status discretize_triangles(net_mesh *mesh, const dynarray *triangles);

static inline vector knot_place(const net_mesh *mesh, uint32_t knot) {
    return ((const vector *)mesh->places.items)[knot];
}

static inline vector knot_offset(const net_mesh *mesh, uint32_t from, uint32_t to) {
    return vector_subtract(knot_place(mesh, to), knot_place(mesh, from));
}
