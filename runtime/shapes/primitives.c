/* Shapes that a few numbers describe. A shape's axis, if it has one, is the first of its frame. */
#include "shapes/kinds.h"

#define POINT(name, member, meaning) POINT_PARAM(name, offsetof(shape_settings, member), meaning)
#define LENGTH(name, meaning)                                                                      \
    {                                                                                              \
#name, PARAM_NUMBER, offsetof(shape_settings, name), 0, POSITIVE, "m", meaning,            \
            PARAM_REQUIRED                                                                         \
    }
#define DIRECTION(name, meaning, flags)                                                            \
    { name, PARAM_VECTOR, offsetof(shape_settings, to), 0, ANY, "", meaning, flags }

static double distance_to_box(const double half[3], vector point) {
    vector outside = {.size = point.size};
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        point.at[axis] = fabs(point.at[axis]) - half[axis];
        outside.at[axis] = point.at[axis] > 0 ? point.at[axis] : 0;
    }
    double length = vector_length(outside);
    return length > 0 ? length : vector_largest(point);
}

static double off_axis(vector v) {
    return sqrt(v.at[1] * v.at[1] + v.at[2] * v.at[2]);
}

static double primitive_distance(const shape *shape, vector point) {
    const double *size = shape->size;
    switch (shape->kind) {
    case SHAPE_BOX:
        return distance_to_box(size, point);
    case SHAPE_SPHERE:
        return vector_length(point) - size[0];
    case SHAPE_CYLINDER:
        return distance_to_box(size, (vector){{off_axis(point), point.at[0]}, 2});
    case SHAPE_CAPSULE:
        return hypot(fmax(fabs(point.at[0]) - size[1], 0), off_axis(point)) - size[0];
    case SHAPE_TORUS:
        return point.size == 2 ? fabs(vector_length(point) - size[0]) - size[1]
                               : hypot(off_axis(point) - size[0], point.at[0]) - size[1];
    default:
        return point.at[0];
    }
}

static double primitive_support(const shape *shape, vector direction) {
    const double *size = shape->size;
    double along = fabs(direction.at[0]);
    switch (shape->kind) {
    case SHAPE_SPHERE:
        return size[0];
    case SHAPE_CYLINDER:
        return size[0] * off_axis(direction) + size[1] * along;
    case SHAPE_CAPSULE:
        return size[0] + size[1] * along;
    case SHAPE_TORUS:
        return size[0] * (direction.size == 2 ? 1 : off_axis(direction)) + size[1];
    case SHAPE_PLANE:
        return direction.at[0] > 0 && off_axis(direction) == 0 ? 0 : INFINITY;
    default:
        return size[0] * along + size[1] * fabs(direction.at[1]) + size[2] * fabs(direction.at[2]);
    }
}

static mpmrt_status begin(shape *draft, shape_args args, param_table table) {
    *draft = (shape){args.kind, .trust = 1, .support = primitive_support,
                     .distance = primitive_distance, .table = table};
    return params_create(table, args.errors, args.entries, 0, &draft->settings);
}

static mpmrt_status set_axis(shape *draft, vector origin, vector direction, errors *errors,
                             const char *fault) {
    double length = vector_length(direction);
    if (length == 0) {
        return REFUSE(errors, "the %s has %s", draft->table.owner, fault);
    }
    for (int axis = 0; axis < 3; axis++) {
        direction.at[axis] /= length;
    }
    draft->frame = frame_along(origin, direction);
    return MPMRT_OK;
}

mpmrt_status box_create(shape_args args, shape **created) {
    static const param params[] = {CORNER_PARAMS(shape_settings, box)};
    shape box;
    TRY(begin(&box, args, PARAM_TABLE("box", params)));
    TRY(bounds_check(box.settings.box, args.errors, "the box"));
    box.frame = frame_at(bounds_middle(box.settings.box));
    for (int axis = 0; axis < 3; axis++) {
        box.size[axis] = bounds_size(box.settings.box).at[axis] / 2;
    }
    return shape_finish(&box, args.errors, created);
}

mpmrt_status sphere_create(shape_args args, shape **created) {
    static const param params[] = {POINT("center", from, "the centre"), LENGTH(radius, "radius")};
    shape sphere;
    TRY(begin(&sphere, args, PARAM_TABLE("sphere", params)));
    sphere.frame = frame_at(sphere.settings.from);
    sphere.size[0] = sphere.settings.radius;
    return shape_finish(&sphere, args.errors, created);
}

mpmrt_status rod_create(shape_args args, shape **created) {
    static const param params[] = {POINT("from", from, "the centre of one end"),
                                   POINT("to", to, "the centre of the other"),
                                   LENGTH(radius, "radius")};
    shape rod;
    TRY(begin(&rod, args, PARAM_TABLE(args.name, params)));
    bounds ends = {rod.settings.from, rod.settings.to};
    TRY(set_axis(&rod, bounds_middle(ends), bounds_size(ends), args.errors,
                 "no length: from and to are the same point"));
    rod.size[0] = rod.settings.radius;
    rod.size[1] = vector_length(bounds_size(ends)) / 2;
    return shape_finish(&rod, args.errors, created);
}

mpmrt_status torus_create(shape_args args, shape **created) {
    static const param params[] = {
        POINT("center", from, "the centre"),
        DIRECTION("axis", "the direction through the hole; by default, y", PARAM_OPTIONAL),
        LENGTH(radius, "from the centre to the middle of the tube"),
        LENGTH(tube, "the tube's own radius")};
    errors *errors = args.errors;
    shape torus;
    TRY(begin(&torus, args, PARAM_TABLE("torus", params)));
    shape_settings *given = &torus.settings;
    if (given->tube > given->radius) {
        return REFUSE(errors, "the torus's tube, %g m, must be at most its radius, %g m",
                      given->tube, given->radius);
    }
    if (given->from.size == 3) {
        given->to = given->to.size ? given->to : (vector){{0, 1, 0}, 3};
        TRY(set_axis(&torus, given->from, given->to, errors, "an axis of length 0"));
    } else if (given->to.size) {
        return REFUSE(errors, "in 2D a torus is a ring in the plane, and takes no axis");
    } else {
        torus.frame = frame_at(given->from);
    }
    torus.size[0] = given->radius;
    torus.size[1] = given->tube;
    return shape_finish(&torus, errors, created);
}

mpmrt_status plane_create(shape_args args, shape **created) {
    static const param params[] = {POINT("point", from, "any point on it"),
                                   DIRECTION("normal", "points out of the solid", PARAM_REQUIRED)};
    shape plane;
    TRY(begin(&plane, args, PARAM_TABLE("plane", params)));
    TRY(set_axis(&plane, plane.settings.from, plane.settings.to, args.errors,
                 "a normal of length 0"));
    return shape_finish(&plane, args.errors, created);
}
