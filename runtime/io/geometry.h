/* The vertices and faces of a mesh file, or the points of a point file. */
#pragma once

#include "base/dynarray.h"
#include "base/limits.h"
#include "base/vector.h"
#include "io/column_choice.h"
#include "io/input.h"

typedef struct geometry {
    dynarray vertices; /* of vector; finite, and all of one size */
    dynarray corners;  /* of uint32_t: each face's vertex indices in turn, from 0 */
    dynarray faces;    /* of uint32_t: how many corners each has, which is 3 or more */

    column_choice chosen; /* the user's choice, if the format has columns */
    bool is_2d;           /* the file says that its z is only padding */
} geometry;

void geometry_free(geometry *geometry);

/* Reads a file in the format that its extension names, and refuses one with no vertices. Free the
 * geometry whatever this returns. */
mpmrt_status geometry_load(errors *errors, const path_sandbox *sandbox, const char *path,
                           geometry *loaded);

/* As geometry_load, for the vertices alone, from the `columns` that the user has chosen, if any.
 * `dimension` is 2, 3, or 0 for either. Unless it is 3, a z that is only padding is dropped. */
mpmrt_status points_load(errors *errors, const path_sandbox *sandbox, const char *path,
                         mpmrt_value columns, int dimension, dynarray *points);

/* ---- One reader for each format -------------------------------------------------------------- */

mpmrt_status read_obj(input *input, geometry *geometry);
mpmrt_status read_ply(input *input, geometry *geometry);
mpmrt_status read_stl(input *input, geometry *geometry);
mpmrt_status read_table(input *input, geometry *geometry);
mpmrt_status read_gltf(input *input, geometry *geometry);
mpmrt_status read_vtu(input *input, geometry *geometry);
mpmrt_status read_npz(input *input, geometry *geometry);

/* `extension` includes the dot. Case is ignored. */
bool has_extension(const input *input, const char *extension);

/* Adds a vertex from the next three words of the line. */
mpmrt_status read_vertex(input *input, geometry *geometry);
