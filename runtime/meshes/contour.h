/* The closed surface at which values on a sparse lattice pass a level. */
#pragma once

#include "meshes/soup.h"

/* A node that was never given a value has 0. Coordinates are below 2^20 in magnitude. */
typedef struct node_field {
    struct field_node *nodes;
    size_t count, capacity;
    bool failed; /* memory ran out; contour says so */
} node_field;

enum { NODE_FIELD_REACH = (1 << 20) - 2 };

void node_field_add(node_field *field, const int at[3], float value);
void node_field_free(node_field *field);

/* Adds a surface around the nodes that are above `level`, which is above 0, in the lattice's own
 * coordinates. Every edge has two triangles. */
mpmrt_status contour(node_field *field, double level, errors *errors, soup *surface);
