/* The leaves that shaders read from a baked distance field. */
#pragma once

#include "meshes/bake.h"
#include "shapes/shape.h"

bool leaf_is_baked(const shape *leaf);

/* For cells of side `dx`, and a surface `margin` beyond the leaf's own. Leaves with the same data
 * and recipe have the same field. */
recipe field_recipe(const shape *leaf, double dx, double margin, bool is_unsigned);

/* In the leaf's own frame. */
mpmrt_status field_bake(gpu *gpu, const shape *leaf, recipe recipe, dynarray *quads);
