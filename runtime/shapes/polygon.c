#include "shapes/polygon.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/limits.h"

static void polygon_free(void *data) {
    outline_free(&((polygon *)data)->outline);
    free(data);
}

static double polygon_distance(const shape *shape, vector point) {
    return outline_distance(&((const polygon *)shape->data)->outline, point);
}

static double polygon_support(const shape *shape, vector direction) {
    const polygon *own = (const polygon *)shape->data;
    double farthest = -INFINITY;
    for (size_t i = 0; i < own->count; i++) {
        farthest = fmax(farthest, vector_dot(own->corners[i], direction));
    }
    return farthest;
}

static void take_corners(polygon *own, const mpmrt_array *points, frame *frame) {
    bounds box = bounds_of_nothing(2);
    for (size_t row = 0; row < points->count; row++) {
        bounds_include(&box, array_vector(points, row));
    }
    *frame = frame_around(box);
    for (size_t row = 0; row < points->count; row++) {
        vector corner = array_vector(points, row);
        if (!vector_equal(corner, array_vector(points, (row + 1) % points->count))) {
            own->corners[own->count++] = frame_from_space(frame, corner);
        }
    }
}

/* Returns false if all the corners are on one line. */
static bool turn_anticlockwise(polygon *own) {
    vector *corners = own->corners;
    double area = 0;
    bool has_area = false;
    for (size_t i = 2; i < own->count; i++) {
        vector from = vector_subtract(corners[i - 1], corners[0]);
        double part = vector_cross(from, vector_subtract(corners[i], corners[0])).at[2];
        area += part;
        has_area |= part != 0;
    }
    for (size_t i = 0; area < 0 && i < own->count / 2; i++) {
        vector swapped = corners[i];
        corners[i] = corners[own->count - 1 - i];
        corners[own->count - 1 - i] = swapped;
    }
    return has_area;
}

mpmrt_status polygon_from(const mpmrt_array *points, errors *errors, shape **created) {
    SCOPED(shape_drop_data)
    shape draft = {SHAPE_POLYGON, .trust = 1, .support = polygon_support,
                   .distance = polygon_distance};
    size_t size = sizeof(polygon) + points->count * sizeof(vector);
    TRY(shape_add_data(&draft, size, polygon_free, errors));
    polygon *own = (polygon *)draft.data;
    take_corners(own, points, &draft.frame);
    if (!turn_anticlockwise(own)) {
        return REFUSE(errors, "the polygon has no area: its points are in line");
    }
    TRY(outline_create(own->corners, own->count, errors, &own->outline));
    return shape_finish(&draft, errors, created);
}

mpmrt_status polygon_create(shape_args args, shape **created) {
    static const param params[] = {{"points", PARAM_VALUE, 0, 0, ANY, "", "a list of 2D vectors",
                                    PARAM_REQUIRED, .kinds = KIND(ARRAY)}};
    errors *errors = args.errors;
    mpmrt_value points;
    TRY(params_create(PARAM_TABLE("polygon", params), errors, args.entries, 0, &points));
    TRY(check_limit(errors, "the polygon", (double)points.array.count, "points", MAX_POINTS));
    TRY(array_check(&points.array, &(mpmrt_array){MPMRT_FLOAT, 2, points.array.count}, errors,
                    "points"));
    if (points.array.count < 3) {
        return REFUSE(errors, "a polygon needs 3 points or more, and has %zu", points.array.count);
    }
    return polygon_from(&points.array, errors, created);
}
