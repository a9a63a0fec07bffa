/* Extracts a closed isosurface from values on a sparse lattice. */
#pragma once

#include "meshes/trimesh.h"

/* A node that was never given a value has 0. Coordinates are below 2^20 in magnitude. */
typedef struct node_field {
    struct field_node *nodes;
    size_t count, capacity;
    bool failed; /* memory ran out, which contour reports */
} node_field;

enum { NODE_FIELD_REACH = (1 << 20) - 2 };

void node_field_add(node_field *field, const int at[3], float value);
void node_field_free(node_field *field);

/* Appends the surface around the nodes whose values are above `level`, in lattice coordinates.
 * `level` is positive. Every edge of the surface has two triangles. */
mpmrt_status contour(node_field *field, double level, errors *errors, trimesh *surface);
