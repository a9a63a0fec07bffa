/* Shapes, as a world evaluates them. */
#pragma once

#include "gpu/kernel.h"
#include "shapes/sample.h"

typedef struct world world;

/* Refuses a mesh or point cloud that dwarfs the domain, as one in millimetres does. */
mpmrt_status shape_check_size(const world *world, const shape *shape);

/* The error for a shape in which there is no point of a lattice. */
mpmrt_status shape_refuse_empty(const world *world, const shape *shape, double spacing);

/* Refuses a mesh that surrounds nothing. */
mpmrt_status shape_check_volume(const world *world, const shape *shape);
