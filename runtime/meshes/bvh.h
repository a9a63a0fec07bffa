/* A bounding volume hierarchy over a mesh's triangles or points, on the GPU. meshes/bvh.glsl
 * traverses it. */
#pragma once

#include "gpu/kernel.h"
#include "gpu/quad.h"
#include "meshes/shared.h"
#include "meshes/trimesh.h"

typedef struct bvh {
    buffer nodes, triangles; /* a point is a triangle whose corners coincide */
    buffer flatness;
    size_t triangle_count;
    buffer boundary;
    int boundary_edges; /* negative unless `boundary` lists all the edges of the holes */
    kernel *query;      /* NULL until it is first needed */
} bvh;

/* Free the hierarchy whatever this returns. */
mpmrt_status bvh_create(gpu *gpu, const trimesh *mesh, bvh *bvh);

/* Lists the edges of the holes, unless there are very many, which makes winding numbers exact and
 * cheap. `capped` is the same mesh after trimesh_cap_holes. */
mpmrt_status bvh_list_boundary(bvh *bvh, const trimesh *capped);

void bvh_free(bvh *bvh);
void bvh_bind(const bvh *bvh, kernel *kernel);

/* Replaces each point with its distance from the mesh and, if asked, its generalised winding
 * number. Where very many triangles are almost equally near, the distance is a little short. */
mpmrt_status bvh_query(bvh *bvh, quad *points, size_t count, bool with_winding);

/* The error for a traversal that the driver has ended early. */
mpmrt_status bvh_fail_traversal(errors *errors);
