#include "shapes/polygon.h"

#include <stdlib.h>

#include "base/array.h"

static double polygon_distance(const shape *shape, vector point) {
    const polygon *outline = (const polygon *)shape->data;
    double least = INFINITY;
    int winding = 0;
    for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        vector edge = vector_subtract(outline->corners[i], outline->corners[before]);
        vector offset = vector_subtract(point, outline->corners[before]);
        double along = vector_dot(offset, edge) / vector_dot(edge, edge);
        vector away = vector_add_scaled(offset, along < 0 ? 0 : along > 1 ? -1 : -along, edge);
        least = vector_dot(away, away) < least ? vector_dot(away, away) : least;
        int rise = (outline->corners[i].at[1] > point.at[1]) - (offset.at[1] < 0);
        winding += rise * vector_cross(edge, offset).at[2] > 0 ? rise : 0;
    }
    return winding ? -sqrt(least) : sqrt(least);
}

static double polygon_support(const shape *shape, vector direction) {
    const polygon *outline = (const polygon *)shape->data;
    double farthest = -INFINITY;
    for (size_t i = 0; i < outline->count; i++) {
        farthest = fmax(farthest, vector_dot(outline->corners[i], direction));
    }
    return farthest;
}

static void take_corners(polygon *outline, const mpmrt_array *points, frame *own) {
    bounds box = bounds_of_nothing(2);
    for (size_t row = 0; row < points->count; row++) {
        bounds_include(&box, array_vector(points, row));
    }
    *own = frame_around(box);
    for (size_t row = 0; row < points->count; row++) {
        vector corner = array_vector(points, row);
        if (!vector_equal(corner, array_vector(points, (row + 1) % points->count))) {
            outline->corners[outline->count++] = frame_from_space(own, corner);
        }
    }
}

/* Returns false if all the corners are on one line. */
static bool turn_anticlockwise(polygon *outline) {
    vector *corners = outline->corners;
    double area = 0;
    bool has_area = false;
    for (size_t i = 2; i < outline->count; i++) {
        vector from = vector_subtract(corners[i - 1], corners[0]);
        double part = vector_cross(from, vector_subtract(corners[i], corners[0])).at[2];
        area += part;
        has_area |= part != 0;
    }
    for (size_t i = 0; area < 0 && i < outline->count / 2; i++) {
        vector swapped = corners[i];
        corners[i] = corners[outline->count - 1 - i];
        corners[outline->count - 1 - i] = swapped;
    }
    return has_area;
}

mpmrt_status polygon_from(const mpmrt_array *points, errors *errors, shape **created) {
    SCOPED(shape_drop_data)
    shape draft = {SHAPE_POLYGON, .trust = 1, .support = polygon_support,
                   .distance = polygon_distance};
    TRY(shape_add_data(&draft, sizeof(polygon) + points->count * sizeof(vector), free, errors));
    take_corners((polygon *)draft.data, points, &draft.frame);
    return turn_anticlockwise((polygon *)draft.data)
               ? shape_finish(&draft, errors, created)
               : REFUSE(errors, "the polygon has no area: its points are in line");
}

mpmrt_status polygon_create(shape_args args, shape **created) {
    static const param params[] = {{"points", PARAM_VALUE, 0, 0, ANY, "", "a list of 2D vectors",
                                    PARAM_REQUIRED, .kinds = KIND(ARRAY)}};
    errors *errors = args.errors;
    mpmrt_value points;
    TRY(params_create(PARAM_TABLE("polygon", params), errors, args.entries, 0, &points));
    TRY(array_check(&points.array, &(mpmrt_array){MPMRT_FLOAT, 2, points.array.count}, errors,
                    "points"));
    if (points.array.count < 3) {
        return REFUSE(errors, "a polygon needs 3 points or more, and has %zu", points.array.count);
    }
    return polygon_from(&points.array, errors, created);
}
