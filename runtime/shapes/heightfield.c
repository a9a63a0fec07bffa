/* Terrain: the solid between a floor and a grid of heights, as a mesh or in 2D a polygon. */
#include "shapes/kinds.h"

#include "base/array.h"
#include "base/limits.h"
#include "io/esri.h"
#include "shapes/mesh.h"
#include "shapes/polygon.h"

typedef struct terrain {
    bounds box;
    mpmrt_value given;
    mpmrt_array heights; /* a row for each z, with a column for each x */
} terrain;

static double along(const terrain *terrain, int axis, size_t index, size_t count) {
    double share = (double)index / (double)(count - 1);
    return (1 - share) * terrain->box.min.at[axis] + share * terrain->box.max.at[axis];
}

/* A missing height is NaN, which fmax puts on the floor. */
static vector point_at(const terrain *terrain, size_t row, size_t column) {
    const bounds *box = &terrain->box;
    double height = array_get(&terrain->heights, row, (int)column);
    return (vector){{along(terrain, 0, column, (size_t)terrain->heights.width),
                     fmin(fmax(height, box->min.at[1]), box->max.at[1]),
                     box->min.size == 3 ? along(terrain, 2, row, terrain->heights.count) : 0},
                    box->min.size};
}

static mpmrt_status check_range(const terrain *terrain, errors *errors) {
    const mpmrt_array all = {terrain->heights.scalar, 1,
                             terrain->heights.count * (size_t)terrain->heights.width,
                             terrain->heights.data};
    double floor = terrain->box.min.at[1];
    double ceiling = terrain->box.max.at[1];
    double lowest = INFINITY;
    double highest = -INFINITY;
    size_t gaps = 0;
    for (size_t i = 0; i < all.count; i++) {
        lowest = fmin(lowest, array_get(&all, i, 0));
        highest = fmax(highest, array_get(&all, i, 0));
        gaps += isnan(array_get(&all, i, 0)) != 0;
    }
    if (highest <= floor || lowest > ceiling) {
        return REFUSE(errors,
                      "the heights, %g to %g m, are values of y, and must reach into the "
                      "heightfield's %g to %g m",
                      lowest, highest, floor, ceiling);
    }
    if (lowest < floor || highest > ceiling) {
        warn(errors, "the heights, %g to %g m, have been cut off at the heightfield's %g to %g m",
             lowest, highest, floor, ceiling);
    }
    if (gaps > 0) {
        warn(errors, "%s has no data for %zu of %zu heights; they have been put at y = %g m",
             terrain->given.text, gaps, all.count, floor);
    }
    return MPMRT_OK;
}

static mpmrt_status make_outline(const terrain *terrain, errors *errors, shape **created) {
    size_t columns = (size_t)terrain->heights.width;
    SCOPED(mpmrt_array_free) mpmrt_array corners = {MPMRT_DOUBLE, 2, columns + 2};
    TRY(array_allocate(&corners, errors));
    for (size_t i = 0; i < corners.count; i++) {
        vector top = point_at(terrain, 0, i < columns ? i : i == columns ? columns - 1 : 0);
        array_set(&corners, i, 0, top.at[0]);
        array_set(&corners, i, 1, i < columns ? top.at[1] : terrain->box.min.at[1]);
    }
    return polygon_from(&corners, errors, created);
}

static void add_quadrilateral(trimesh *trimesh, size_t a, size_t b, size_t c, size_t d) {
    dynarray_add(&trimesh->triangles, &(triangle){{(uint32_t)a, (uint32_t)b, (uint32_t)c}});
    dynarray_add(&trimesh->triangles, &(triangle){{(uint32_t)a, (uint32_t)c, (uint32_t)d}});
}

/* Walks around the edge of the top, anticlockwise from above, and drops a wall from each step. */
static void add_walls_and_floor(const terrain *terrain, trimesh *trimesh) {
    ptrdiff_t columns = terrain->heights.width;
    const ptrdiff_t strides[4] = {columns, 1, -columns, -1};
    size_t first = trimesh->vertices.count;
    size_t corners[4];
    size_t top = 0;
    for (int side = 0; side < 4; side++) {
        size_t steps = (side % 2 ? (size_t)columns : terrain->heights.count) - 1;
        corners[side] = trimesh->vertices.count;
        for (size_t step = 0; step < steps; step++) {
            size_t next = (size_t)((ptrdiff_t)top + strides[side]);
            size_t own = trimesh->vertices.count;
            vector below = point_at(terrain, top / (size_t)columns, top % (size_t)columns);
            below.at[1] = terrain->box.min.at[1];
            dynarray_add(&trimesh->vertices, &below);
            add_quadrilateral(trimesh, top, own, next ? own + 1 : first, next);
            top = next;
        }
    }
    add_quadrilateral(trimesh, corners[3], corners[2], corners[1], corners[0]);
}

static mpmrt_status make_mesh(const terrain *terrain, errors *errors, shape **created) {
    size_t columns = (size_t)terrain->heights.width;
    SCOPED(trimesh_free) trimesh trimesh = trimesh_empty();
    for (size_t i = 0; i < terrain->heights.count * columns; i++) {
        vector top = point_at(terrain, i / columns, i % columns);
        dynarray_add(&trimesh.vertices, &top);
        if (i / columns > 0 && i % columns > 0) {
            add_quadrilateral(&trimesh, i - columns - 1, i - 1, i, i - columns);
        }
    }
    add_walls_and_floor(terrain, &trimesh);
    return mesh_from_terrain(&trimesh, columns, terrain->heights.count, errors, created);
}

static mpmrt_status make_terrain(terrain *terrain, mpmrt_array heights, errors *errors,
                                 shape **created) {
    bool is_flat = terrain->box.min.size == 2;
    if (is_flat && heights.width == 1) {
        heights = (mpmrt_array){heights.scalar, (int)heights.count, 1, heights.data};
    }
    if (heights.width < 2 || (is_flat ? heights.count != 1 : heights.count < 2)) {
        return REFUSE(errors, "a %s, and heights has %zu by %d",
                      is_flat ? "heightfield whose min and max are 2D needs one row of 2 or more"
                              : "3D heightfield needs 2 or more rows of 2 or more",
                      heights.count, heights.width);
    }
    terrain->heights = heights;
    TRY(check_range(terrain, errors));
    return (is_flat ? make_outline : make_mesh)(terrain, errors, created);
}

mpmrt_status heightfield_create(shape_args args, shape **created) {
    static const param params[] = {CORNER_PARAMS(terrain, box),
                                   {"heights", PARAM_VALUE, offsetof(terrain, given), 0, ANY, "",
                                    "rows of numbers, or the path of an ESRI ASCII grid",
                                    PARAM_REQUIRED, .kinds = KIND(ARRAY) | KIND(TEXT)}};
    errors *errors = args.errors;
    terrain terrain = {0};
    TRY(params_create(PARAM_TABLE("heightfield", params), errors, args.entries, 0, &terrain));
    TRY(bounds_check(terrain.box, errors, "the heightfield"));
    if (terrain.given.kind == MPMRT_KIND_ARRAY) {
        const mpmrt_array *rows = &terrain.given.array;
        TRY(check_limit(errors, "the heightfield", (double)rows->count * rows->width, "heights",
                        MAX_HEIGHTS));
        TRY(array_check(rows, rows, errors, "heights"));
        return make_terrain(&terrain, *rows, errors, created);
    }
    SCOPED(mpmrt_array_free) mpmrt_array loaded = {0};
    TRY(esri_load(errors, args.path_sandbox, terrain.given.text, &loaded));
    return make_terrain(&terrain, loaded, errors, created);
}
