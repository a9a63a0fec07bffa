/* A shape as a world's shaders see it. world/region.glsl has the one function that evaluates any:
 *
 *     vec4 region_at(uvec2 key, vecd x)
 *
 * For `x` in metres from the region's origin, it gives the unit outward normal in xyz and the
 * signed distance in w. Within 4 cells of the surface both are accurate; further off, the
 * distance's magnitude is at most 1.2 times the true one. An open surface has no inside. */
#pragma once

#include "world/measure.h"
#include "world/world.h"

typedef struct region {
    uint32_t key[2]; /* for region_at; it never changes */
    const shape *shape;
    vector origin;
    list spans; /* the parts of the world's buffer of shapes that it uses */
} region;

/* Keeps the shape alive, bakes it for the world's cells if need be, and resets the world's program
 * if the shaders lack a shape of this structure. */
mpmrt_status region_create(world *world, const shape *shape, vector origin, region **created);

/* For a region that only selects particles. The inside of an open mesh is what it surrounds. */
mpmrt_status region_create_filled(world *world, const shape *shape, vector origin,
                                  region **created);

/* Has collider_region_at evaluate regions of this structure too. That function is like region_at,
 * but the contact passes inline it many times, so it leaves out the shapes that only fill bodies.
 */
mpmrt_status region_add_to_colliders(world *world, const region *region);

void region_free(world *world, region *region);
