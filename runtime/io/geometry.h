/* The vertices and faces of a mesh file, or the points of a point file. */
#pragma once

#include "base/dynarray.h"
#include "base/limits.h"
#include "base/vector.h"
#include "io/column_choice.h"
#include "io/input.h"

typedef struct geometry {
    dynarray vertices; /* of vector; finite, and all of one size */
    dynarray corners;  /* of uint32_t: the vertices of one face after another, from 0 */
    dynarray faces;    /* of uint32_t: how many corners each has, which is 3 or more */

    column_choice chosen; /* for the reader to follow, if the format has columns */
    bool is_2d;           /* the file says that its z only pads the vertices */
} geometry;

geometry geometry_empty(void);
void geometry_free(geometry *geometry);

/* By the path's extension. There is a vertex at least. Free the geometry whatever this returns. */
mpmrt_status geometry_load(errors *errors, const path_sandbox *path_sandbox, const char *path,
                           geometry *loaded);

/* The same for a file's vertices alone, or the `columns` of them that a user has chosen. They lose
 * a z that only pads them, unless `dimension` is 3. It is 0 if either will do. */
mpmrt_status points_load(errors *errors, const path_sandbox *path_sandbox, const char *path,
                         mpmrt_value columns, int dimension, dynarray *points);

/* ---- One reader for each format -------------------------------------------------------------- */

mpmrt_status read_obj(input *input, geometry *geometry);
mpmrt_status read_ply(input *input, geometry *geometry);
mpmrt_status read_stl(input *input, geometry *geometry);
mpmrt_status read_columns(input *input, geometry *geometry);
mpmrt_status read_gltf(input *input, geometry *geometry);
mpmrt_status read_vtu(input *input, geometry *geometry);
mpmrt_status read_npz(input *input, geometry *geometry);

/* The extension has its dot, and may be in either case. */
bool has_extension(const input *input, const char *extension);

/* Adds a vertex from the next three words of the line. */
mpmrt_status read_vertex(input *input, geometry *geometry);
