#include "shapes/encode.h"

#include "shapes/polygon.h"

static const char *const names[] = {[SHAPE_BOX] = "box",
                                    [SHAPE_SPHERE] = "sphere",
                                    [SHAPE_CYLINDER] = "cylinder",
                                    [SHAPE_CAPSULE] = "capsule",
                                    [SHAPE_TORUS] = "torus",
                                    [SHAPE_PLANE] = "plane",
                                    [SHAPE_POLYGON] = "polygon",
                                    [SHAPE_UNION] = "union",
                                    [SHAPE_DIFFERENCE] = "difference",
                                    [SHAPE_INTERSECTION] = "intersection",
                                    [SHAPE_SHELL] = "shell"};

static void add_quad(pile *quads, vector v, double w) {
    pile_add(quads, &(quad){{(float)v.at[0], (float)v.at[1], (float)v.at[2], (float)w}});
}

static void add_polygon(encoding *encoding, const shape *leaf, const frame *frame) {
    const polygon *outline = (const polygon *)leaf->data;
    pile_add(&encoding->quads,
             &(quad){.words = {(uint32_t)encoding->extras.count, (uint32_t)outline->count}});
    for (size_t i = 0; i < outline->count; i++) {
        add_quad(&encoding->extras, frame_to_space(frame, outline->corners[i]), 0);
    }
}

static mpmrt_status add_leaf(encoding *encoding, const shape *leaf) {
    pile *quads = &encoding->quads;
    frame frame = leaf->frame;
    frame.origin = vector_subtract(frame.origin, encoding->origin);
    text_add(&encoding->glsl, "    vec4 v%d = %s_at(at + %zuu, x%s);\n", encoding->values++,
             names[leaf->kind], quads->count, leaf->kind == SHAPE_POLYGON ? ", at + extras" : "");
    switch (leaf->kind) {
    case SHAPE_POLYGON:
        add_polygon(encoding, leaf, &frame);
        break;
    case SHAPE_PLANE:
        add_quad(quads, frame.axes[0], -vector_dot(frame.axes[0], frame.origin));
        break;
    case SHAPE_BOX:
        add_quad(quads, frame.origin, 0);
        for (int axis = 0; axis < shape_dimension(leaf); axis++) {
            add_quad(quads, frame.axes[axis], frame.scale * leaf->size[axis]);
        }
        break;
    default:
        add_quad(quads, frame.origin, frame.scale * leaf->size[0]);
        add_quad(quads, frame.axes[0], frame.scale * leaf->size[1]);
    }
    return MPMRT_OK;
}

/* Leaves the shape's value in the newest variable. */
// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
static mpmrt_status add_shape(encoding *encoding, const shape *shape) {
    if (shape_is_leaf(shape)) {
        return add_leaf(encoding, shape);
    }
    TRY(add_shape(encoding, shape->parts[0]));
    int first = encoding->values - 1;
    TRY(shape->parts[1] ? add_shape(encoding, shape->parts[1]) : MPMRT_OK);
    text_add(&encoding->glsl, "    vec4 v%d = %s_of(v%d, ", encoding->values, names[shape->kind],
             first);
    if (shape->parts[1]) {
        text_add(&encoding->glsl, "v%d);\n", encoding->values - 1);
    } else {
        text_add(&encoding->glsl, "at + %zuu);\n", encoding->quads.count);
        add_quad(&encoding->quads, (vector){0}, shape->size[0]);
    }
    encoding->values++;
    return MPMRT_OK;
}

mpmrt_status encode_shape(const shape *shape, encoding *encoding) {
    encoding->quads = encoding->extras = PILE_OF(quad);
    TRY(add_shape(encoding, shape));
    text body = encoding->glsl;
    encoding->glsl = (text){.failed = body.failed};
    text_add(&encoding->glsl, "    const uint extras = %zuu;\n%s    return v%d;\n",
             encoding->quads.count, text_string(&body), encoding->values - 1);
    text_free(&body);
    for (size_t i = 0; i < encoding->extras.count; i++) {
        pile_add(&encoding->quads, (const quad *)encoding->extras.items + i);
    }
    TRY(pile_check(&encoding->extras, encoding->errors));
    TRY(pile_check(&encoding->quads, encoding->errors));
    return text_check(&encoding->glsl, encoding->errors);
}

void encoding_free(encoding *encoding) {
    text_free(&encoding->glsl);
    pile_free(&encoding->quads);
    pile_free(&encoding->extras);
}
