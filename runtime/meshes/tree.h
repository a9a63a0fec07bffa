/* A hierarchy of boxes over a soup's triangles or points, on the GPU. meshes/tree.glsl walks it. */
#pragma once

#include "gpu/kernel.h"
#include "gpu/quad.h"
#include "meshes/soup.h"

enum { QUADS_PER_TRIANGLE = 3 };

typedef struct tree {
    buffer nodes, triangles; /* a point is a triangle with its corners together */
    buffer flatness;
    size_t triangle_count;
    kernel *query; /* NULL until it is first needed */
} tree;

/* Free the tree whatever this returns. */
mpmrt_status tree_create(gpu *gpu, const soup *soup, tree *tree);
void tree_free(tree *tree);
void tree_bind(const tree *tree, kernel *kernel);

/* Replaces each point with its distance from the soup and, if `winds`, its generalised winding
 * number. Where very many triangles are nearly as near as the nearest, the distance is a little
 * short. */
mpmrt_status tree_query(tree *tree, quad *points, size_t count, bool winds);

/* The error for a walk that the driver has ended early. */
mpmrt_status tree_refuse_walk(errors *errors);
