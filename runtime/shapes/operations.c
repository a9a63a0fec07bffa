#include "shapes/operations.h"

#include "shapes/mesh.h"

typedef struct operands {
    mpmrt_value given[2];
    vector direction, center;
    double amount;
    const shape *shapes[2];
} operands;

#define SHAPE(name, index)                                                                         \
    {                                                                                              \
        name, PARAM_VALUE, offsetof(operands, given[index]), 0, ANY, "", "a shape",                \
            PARAM_REQUIRED, .kinds = KIND(HANDLE)                                                  \
    }
#define CENTER                                                                                     \
    { "center", PARAM_VECTOR, offsetof(operands, center), 0, ANY, "m", "the point that stays" }

/* The table's first row is the shape, which sets the dimension of the other rows' vectors. */
static mpmrt_status read_operands(shape_args args, param_table table, operands *read) {
    *read = (operands){0};
    const shape **shapes = read->shapes;
    TRY(params_pick((param_table){table.owner, table.params, 1}, args.errors, args.entries, 0,
                    read));
    TRY(registry_find(args.registry, read->given[0].handle, &shape_class, NULL,
                      (void **)&shapes[0]));
    int dimension = shape_dimension(shapes[0]);
    TRY(params_create(table, args.errors, args.entries, dimension, read));
    if (!read->given[1].kind) {
        return MPMRT_OK;
    }
    TRY(registry_find(args.registry, read->given[1].handle, &shape_class, NULL,
                      (void **)&shapes[1]));
    return shape_dimension(shapes[1]) == dimension
               ? MPMRT_OK
               : REFUSE(args.errors, "one shape is 2D, and the other is 3D");
}

static bool is_encased_by(const shape *inner, const shape *terrain) {
    bool is_encased = leaf_is_terrain(terrain) && bounds_are_finite(inner->bounds);
    for (int n = 0; is_encased && n < 8; n++) {
        vector corner = inner->bounds.min;
        for (int axis = 0; axis < 3; axis++) {
            corner.at[axis] = (n >> axis & 1 ? inner->bounds.max : inner->bounds.min).at[axis];
        }
        is_encased =
            relief_encases(&mesh_of(terrain)->relief, frame_from_space(&terrain->frame, corner));
    }
    return is_encased;
}

/* A shape within a terrain's floor and walls is cut only by its top. Where the two share
 * those, as a mound does with its ground, they would leave a false surface with no thickness. */
static mpmrt_status subtract_top(const shape *from, const shape *terrain, errors *errors,
                                 shape **created) {
    shape draft = *terrain;
    shape *top = NULL;
    draft.lacks_casing = true;
    TRY(shape_finish(&draft, errors, &top));
    mpmrt_status status =
        shape_finish(&(shape){SHAPE_DIFFERENCE, .parts = {from, top}}, errors, created);
    shape_release(top);
    return status;
}

mpmrt_status boolean_create(shape_args args, shape **created) {
    static const param params[] = {SHAPE("shape", 0), SHAPE("other", 1)};
    operands read;
    TRY(read_operands(args, PARAM_TABLE(args.name, params), &read));
    if (args.kind == SHAPE_DIFFERENCE && is_encased_by(read.shapes[0], read.shapes[1])) {
        return subtract_top(read.shapes[0], read.shapes[1], args.errors, created);
    }
    return shape_finish(&(shape){args.kind, .parts = {read.shapes[0], read.shapes[1]}}, args.errors,
                        created);
}

mpmrt_status shell_create(shape_args args, shape **created) {
    static const param params[] = {SHAPE("shape", 0),
                                   {"thickness", PARAM_NUMBER, offsetof(operands, amount), 0,
                                    POSITIVE, "m", "of the layer", PARAM_REQUIRED}};
    operands read;
    TRY(read_operands(args, PARAM_TABLE("shell", params), &read));
    shape shell = {SHAPE_SHELL, .size = {read.amount / 2}, .parts = {read.shapes[0]}};
    return shape_finish(&shell, args.errors, created);
}

/* ---- Transforms ------------------------------------------------------------------------------ */

/* Copies a tree, with the transform applied to its leaves. If `fills`, open meshes that enclose a
 * volume become solid, except within a shell. */
// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
static mpmrt_status transform(const shape *from, const frame *by, bool fills, errors *errors,
                              shape **created) {
    shape draft = *from;
    draft.table = (param_table){0};
    draft.settings = (shape_settings){0};
    draft.frame = frame_within(by, &from->frame);
    draft.size[0] *= from->kind == SHAPE_SHELL ? by->scale : 1;
    draft.is_open &= !(fills && from->kind == SHAPE_MESH && mesh_of(from)->encloses);
    shape *parts[2] = {0};
    mpmrt_status status = MPMRT_OK;
    for (int i = 0; i < 2 && from->parts[i] && !status; i++) {
        status =
            transform(from->parts[i], by, fills && from->kind != SHAPE_SHELL, errors, &parts[i]);
        draft.parts[i] = parts[i];
    }
    status = status ? status : shape_finish(&draft, errors, created);
    shape_release(parts[0]);
    shape_release(parts[1]);
    return status;
}

mpmrt_status shape_filled(const shape *open, errors *errors, shape **created) {
    frame same = frame_at((vector){.size = shape_dimension(open)});
    return transform(open, &same, true, errors, created);
}

/* Shifts a frame so that it maps `from` to `to`. */
static frame mapping(frame by, vector from, vector to) {
    by.origin = vector_add_scaled(to, -by.scale, frame_rotate(&by, from));
    return by;
}

mpmrt_status translated_create(shape_args args, shape **created) {
    static const param params[] = {SHAPE("shape", 0),
                                   {"offset", PARAM_VECTOR, offsetof(operands, direction), 0, ANY,
                                    "m", "how far it moves", PARAM_REQUIRED}};
    operands read;
    TRY(read_operands(args, PARAM_TABLE("translate", params), &read));
    frame by = frame_at(read.direction);
    return transform(read.shapes[0], &by, false, args.errors, created);
}

/* Rodrigues' formula. Quarter turns are exact, so that what was aligned with the grid stays so. */
static frame rotation(vector center, vector axis, double degrees) {
    double angle = fmod(degrees, 360) * M_PI / 180;
    bool is_right_angle = fmod(degrees, 90) == 0;
    double sine = is_right_angle ? round(sin(angle)) : sin(angle);
    double cosine = is_right_angle ? round(cos(angle)) : cos(angle);
    frame by = frame_at(center);
    for (int i = 0; i < 3; i++) {
        vector unit = by.axes[i];
        vector across =
            vector_add_scaled(vector_scale(unit, cosine), sine, vector_cross(axis, unit));
        by.axes[i] = vector_add_scaled(across, (1 - cosine) * axis.at[i], axis);
    }
    return mapping(by, center, center);
}

mpmrt_status rotated_create(shape_args args, shape **created) {
    static const param params[] = {
        SHAPE("shape", 0),
        {"degrees", PARAM_NUMBER, offsetof(operands, amount), 0, ANY, "", "anticlockwise",
         PARAM_REQUIRED},
        {"axis", PARAM_VECTOR, offsetof(operands, direction), 0, ANY, "", "in 3D", PARAM_OPTIONAL},
        CENTER};
    operands read;
    TRY(read_operands(args, PARAM_TABLE("rotate", params), &read));
    bool is_flat = shape_dimension(read.shapes[0]) == 2;
    if (is_flat && read.direction.size) {
        return REFUSE(args.errors, "a 2D shape turns in its plane, and takes no axis");
    }
    vector axis = is_flat ? (vector){{0, 0, 1}, 3} : read.direction;
    if (vector_length(axis) == 0) {
        return REFUSE(args.errors, "a 3D shape needs an axis to turn about, such as { 0, 1, 0 }");
    }
    frame by = rotation(read.center, vector_direction(axis), read.amount);
    return transform(read.shapes[0], &by, false, args.errors, created);
}

static frame scaling(double factor, vector from, vector to) {
    frame by = frame_at(to);
    by.scale = factor;
    return mapping(by, from, to);
}

mpmrt_status scaled_create(shape_args args, shape **created) {
    static const param params[] = {SHAPE("shape", 0),
                                   {"factor", PARAM_NUMBER, offsetof(operands, amount), 0, POSITIVE,
                                    "", "along every axis", PARAM_REQUIRED},
                                   CENTER};
    operands read;
    TRY(read_operands(args, PARAM_TABLE("scale", params), &read));
    frame by = scaling(read.amount, read.center, read.center);
    return transform(read.shapes[0], &by, false, args.errors, created);
}

mpmrt_status fitted_create(shape_args args, shape **created) {
    static const param params[] = {SHAPE("shape", 0), SHAPE("box", 1)};
    operands read;
    TRY(read_operands(args, PARAM_TABLE("fit", params), &read));
    bounds own = read.shapes[0]->bounds;
    bounds target = read.shapes[1]->bounds;
    double factor = INFINITY;
    for (int axis = 0; axis < own.min.size; axis++) {
        factor = fmin(factor, bounds_size(target).at[axis] / bounds_size(own).at[axis]);
    }
    if (!bounds_are_finite(own) || !bounds_are_finite(target) || !isnormal(factor)) {
        return REFUSE(args.errors, "fit needs a shape and a box that are finite and not flat");
    }
    frame by = scaling(factor, bounds_middle(own), bounds_middle(target));
    return transform(read.shapes[0], &by, false, args.errors, created);
}
