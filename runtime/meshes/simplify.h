/* Removes detail that is too fine for a grid from a mesh. */
#pragma once

#include "meshes/trimesh.h"

/* Moves the surface by at most about `tolerance`, and keeps a closed mesh closed. The list of
 * vertices does not change, though fewer are used. */
mpmrt_status trimesh_simplify(trimesh *mesh, double tolerance, errors *errors);
