#include "shapes/mesh.h"

#include <stdlib.h>

#include "base/array.h"
#include "io/geometry.h"
#include "meshes/repair.h"

/* Vertices are welded within this distance, in the mesh's own units: the resolution of floats. */
static const double WELD = 0x1p-23;

/* A mesh counts as closed if its holes are at most this fraction of its area. */
static const double MOST_HOLE_AREA = 1e-3;

static void mesh_free(void *data) {
    mesh *own = data;
    trimesh_free(&own->capped);
    bvh_free(&own->bvh);
    relief_free(&own->relief);
    free(own);
}

static double mesh_support(const shape *leaf, vector direction) {
    const trimesh *trimesh = &mesh_of(leaf)->capped;
    double farthest = -INFINITY;
    for (size_t i = 0; i < trimesh->vertices.count; i++) {
        double own = vector_dot(trimesh_vertex(trimesh, i), direction);
        farthest = own > farthest ? own : farthest;
    }
    return farthest + leaf->size[0];
}

/* Starts a leaf with a welded copy of `given`, in a frame around it. */
static mpmrt_status begin_leaf(trimesh *given, double margin, errors *errors, shape *draft) {
    TRY(shape_add_data(draft, sizeof(mesh), mesh_free, errors));
    draft->trust = 1;
    draft->support = mesh_support;
    draft->frame = frame_around(bounds_grown(trimesh_bounds(given), margin));
    for (size_t i = 0; i < given->vertices.count; i++) {
        vector *vertex = (vector *)given->vertices.items + i;
        *vertex = frame_from_space(&draft->frame, *vertex);
    }
    return trimesh_weld(given, WELD, errors, &((mesh *)draft->data)->capped);
}

static mpmrt_status repair(mesh *mesh, const char *name, errors *errors) {
    trimesh *trimesh = &mesh->capped;
    double area = trimesh_area(trimesh);
    if (area == 0) {
        return REFUSE(errors, "%s has no area: the corners of each face are in line", name);
    }
    orientation found;
    double holes = 0;
    size_t back_sides = 0;
    TRY(trimesh_drop_back_sides(trimesh, errors, &back_sides));
    if (back_sides > 0) {
        warn(errors,
             "%s has two-sided or repeated faces; the %zu triangles that repeat them are left out",
             name, back_sides);
        area = trimesh_area(trimesh);
    }
    mesh->own_triangles = trimesh->triangles.count;
    TRY(trimesh_orient(trimesh, errors, &found));
    TRY(trimesh_cap_holes(trimesh, errors, &holes));
    mesh->encloses = fabs(trimesh_volume(trimesh, (vector){0})) > WELD * area;
    mesh->is_open = !mesh->encloses || holes > MOST_HOLE_AREA * area;
    mesh->is_plain = found.is_plain;
    if (found.flipped > 0 && !(mesh->is_open && found.flipped == mesh->own_triangles)) {
        warn(errors, "%s has %zu of %zu triangles facing inward; they have been turned", name,
             found.flipped, mesh->own_triangles);
    }
    return MPMRT_OK;
}

/* Makes a shape of triangles in space, and overwrites them. `name` is for messages. */
static mpmrt_status mesh_from(trimesh *triangles, const char *name, errors *errors,
                              shape **created) {
    SCOPED(shape_drop_data) shape draft = {SHAPE_MESH};
    TRY(trimesh_check(triangles, errors));
    size_t spikes = trimesh_drop_spikes(triangles, WELD);
    if (spikes > 0) {
        warn(errors, "%s has %zu triangles with no area that reach beyond it; they are left out",
             name, spikes);
    }
    TRY(begin_leaf(triangles, 0, errors, &draft));
    TRY(repair((mesh *)draft.data, name, errors));
    draft.is_open = mesh_of(&draft)->is_open;
    return shape_finish(&draft, errors, created);
}

static double terrain_distance(const shape *leaf, vector point) {
    return relief_distance(&mesh_of(leaf)->relief, point, !leaf->lacks_casing);
}

/* A terrain is closed and faces outward, so it needs no repair. */
mpmrt_status mesh_from_terrain(trimesh *triangles, size_t columns, size_t rows, errors *errors,
                               shape **created) {
    SCOPED(shape_drop_data) shape draft = {SHAPE_MESH, .distance = terrain_distance};
    TRY(trimesh_check(triangles, errors));
    TRY(begin_leaf(triangles, 0, errors, &draft));
    SCRATCH(double, heights, columns *rows, errors);
    for (size_t i = 0; i < columns * rows; i++) {
        heights[i] = trimesh_vertex(triangles, i).at[1];
    }
    mesh *own = (mesh *)draft.data;
    own->own_triangles = own->capped.triangles.count;
    own->encloses = own->is_plain = true;
    TRY(relief_create(&(mpmrt_array){MPMRT_DOUBLE, (int)columns, rows, heights},
                      trimesh_bounds(triangles), errors, &own->relief));
    return shape_finish(&draft, errors, created);
}

/* ---- From settings --------------------------------------------------------------------------- */

typedef struct request {
    mpmrt_value file, columns, vertices, triangles;
    double radius;
} request;

#define LIST(name, member, meaning)                                                                \
    { name, PARAM_VALUE, offsetof(request, member), 0, ANY, "", meaning, .kinds = KIND(ARRAY) }
#define FILE_PARAM                                                                                 \
    { "file", PARAM_VALUE, offsetof(request, file), 0, ANY, "", "a path", .kinds = KIND(TEXT) }

static mpmrt_status load(const char *path, shape_args args, trimesh *trimesh) {
    errors *errors = args.errors;
    SCOPED(geometry_free) geometry read = {0};
    TRY(geometry_load(errors, args.path_sandbox, path, &read));
    dynarray_swap(&trimesh->vertices, &read.vertices);
    if (read.faces.count == 0 || trimesh_vertex(trimesh, 0).size != 3) {
        return FAIL(errors, MPMRT_ERROR_FILE,
                    "%s has %zu points and no faces in 3D: it is cut off, or is a point cloud, "
                    "for mpm.points or for a body's positions",
                    path, trimesh->vertices.count);
    }
    return trimesh_add_faces(trimesh, read.corners.items, &read.faces, errors);
}

static mpmrt_status take_vertices(const mpmrt_array *rows, int width, const char *name,
                                  errors *errors, trimesh *trimesh) {
    if (rows->count == 0) {
        return REFUSE(errors, "%s is empty", name);
    }
    TRY(check_limit(errors, name, (double)rows->count, "rows", MAX_POINTS));
    TRY(array_check(rows, &(mpmrt_array){MPMRT_FLOAT, width, rows->count}, errors, name));
    for (size_t row = 0; row < rows->count; row++) {
        vector vertex = array_vector(rows, row);
        dynarray_add(&trimesh->vertices, &vertex);
    }
    return trimesh_check(trimesh, errors);
}

static mpmrt_status take_triangles(const request *given, errors *errors, trimesh *trimesh) {
    const mpmrt_array *rows = &given->triangles.array;
    TRY(check_limit(errors, "the mesh", (double)rows->count, "triangles", MAX_TRIANGLES));
    TRY(take_vertices(&given->vertices.array, 3, "vertices", errors, trimesh));
    TRY(array_check(rows, &(mpmrt_array){MPMRT_INT, 3, rows->count}, errors, "triangles"));
    for (size_t row = 0; row < rows->count; row++) {
        triangle made = {0};
        for (int corner = 0; corner < 3; corner++) {
            double number = array_get(rows, row, corner);
            if (number < 1 || number > (double)trimesh->vertices.count) {
                return REFUSE(errors, "triangle %zu has the vertex %g; they count from 1 to %zu",
                              row + 1, number, trimesh->vertices.count);
            }
            made.corners[corner] = (uint32_t)number - 1;
        }
        dynarray_add(&trimesh->triangles, &made);
    }
    return rows->count > 0 ? MPMRT_OK : REFUSE(errors, "triangles is empty");
}

mpmrt_status mesh_create(shape_args args, shape **created) {
    static const param params[] = {
        FILE_PARAM, LIST("vertices", vertices, "a list of 3D vectors"),
        LIST("triangles", triangles, "a list of threes of vertices' numbers")};
    errors *errors = args.errors;
    request given = {0};
    TRY(params_create(PARAM_TABLE("mesh", params), errors, args.entries, 0, &given));
    const char *path = given.file.kind ? given.file.text : NULL;
    if (!path == !given.vertices.kind || !path == !given.triangles.kind) {
        return REFUSE(errors, "a mesh needs either a file, or vertices and triangles");
    }
    SCOPED(trimesh_free) trimesh trimesh = trimesh_empty();
    TRY(path ? load(path, args, &trimesh) : take_triangles(&given, errors, &trimesh));
    return mesh_from(&trimesh, path ? path : "the mesh", errors, created);
}

mpmrt_status points_create(shape_args args, shape **created) {
    static const param params[] = {FILE_PARAM,
                                   COLUMNS_PARAM(offsetof(request, columns)),
                                   LIST("positions", vertices, "a list of vectors, or an array"),
                                   {"radius", PARAM_NUMBER, offsetof(request, radius), 0, POSITIVE,
                                    "m", "the radius of the ball about each point",
                                    PARAM_REQUIRED}};
    errors *errors = args.errors;
    request given = {0};
    TRY(params_create(PARAM_TABLE("points", params), errors, args.entries, 0, &given));
    if (!given.file.kind == !given.vertices.kind) {
        return REFUSE(errors, "points need either a file or positions");
    }
    if (given.columns.kind && !given.file.kind) {
        return REFUSE(errors, "columns goes with a file, and not with positions");
    }
    const mpmrt_array *rows = &given.vertices.array;
    SCOPED(trimesh_free) trimesh trimesh = trimesh_empty();
    SCOPED(shape_drop_data) shape draft = {SHAPE_POINTS};
    TRY(given.file.kind
            ? points_load(errors, args.path_sandbox, given.file.text, given.columns, 0,
                          &trimesh.vertices)
            : take_vertices(rows, rows->width == 2 ? 2 : 3, "positions", errors, &trimesh));
    TRY(begin_leaf(&trimesh, given.radius, errors, &draft));
    draft.size[0] = given.radius / draft.frame.scale;
    return shape_finish(&draft, errors, created);
}
