#include "shapes/encode.h"

#include "shapes/kinds.h"
#include "shapes/mesh.h"
#include "shapes/polygon.h"
#include "shapes/sdf.h"

/* ---- Leaves with a field --------------------------------------------------------------------- */

enum { MOST_LOOPED_CORNERS = 32 }; /* a shader loops over a polygon with no more */

/* In grid cells: a run of a polygon's edges that is this straight counts as one edge. */
static const double STRAIGHT = 0.003;

/* The GLSL function that reads a leaf's field, or NULL if the leaf has none. */
static const char *field_reader(const shape *leaf) {
    if (leaf->kind == SHAPE_POLYGON) {
        return ((const polygon *)leaf->data)->count > MOST_LOOPED_CORNERS ? "long_polygon_at"
                                                                          : NULL;
    }
    return leaf_is_terrain(leaf)                                    ? "terrain_at"
           : leaf->kind == SHAPE_MESH || leaf->kind == SHAPE_POINTS ? "baked_at"
                                                                    : NULL;
}

mpmrt_status leaf_field(gpu *gpu, const shape *leaf, bake_settings settings, dynarray *quads) {
    double band = settings.offset + EXACT_BAND * settings.cell;
    if (leaf->kind == SHAPE_POLYGON) {
        return outline_encode(&((const polygon *)leaf->data)->outline, band,
                              STRAIGHT * settings.cell, gpu->errors, quads);
    }
    const mesh *mesh = mesh_of(leaf);
    if (leaf_is_terrain(leaf)) {
        return relief_encode(&mesh->relief, band, gpu->errors, quads);
    }
    trimesh source = mesh_without_caps(mesh);
    return bake_field(gpu, settings.is_solid && mesh->is_open ? &mesh->capped : &source, settings,
                      quads);
}

/* ---- GLSL and its numbers -------------------------------------------------------------------- */

static void add_quad(dynarray *quads, vector v, double w) {
    quad made = quad_of(v, w);
    dynarray_add(quads, &made);
}

static void add_polygon(encoding *encoding, const shape *leaf, const frame *frame) {
    const polygon *outline = (const polygon *)leaf->data;
    dynarray_add(&encoding->quads,
                 &(quad){.words = {(uint32_t)encoding->extras.count, (uint32_t)outline->count}});
    for (size_t i = 0; i < outline->count; i++) {
        add_quad(&encoding->extras, frame_to_space(frame, outline->corners[i]), 0);
    }
}

static void add_frame(encoding *encoding, const frame *frame) {
    add_quad(&encoding->quads, vector_subtract(frame->origin, encoding->origin), frame->scale);
    for (int axis = 0; axis < 3; axis++) {
        add_quad(&encoding->quads, frame->axes[axis], 0);
    }
}

static mpmrt_status add_field(encoding *encoding, const shape *leaf, double margin,
                              bool is_unsigned) {
    bake_settings settings = {shape_dimension(leaf), encoding->dx / leaf->frame.scale,
                              margin / leaf->frame.scale + leaf->size[0],
                              !is_unsigned && !leaf->is_open && leaf->kind != SHAPE_POINTS};
    size_t first = 0;
    TRY(encoding->place_field(encoding->user, leaf, settings, &first));
    text_add(&encoding->glsl, "    vec4 v%d = %s(at + %zuu, x);\n", encoding->values++,
             field_reader(leaf), encoding->quads.count);
    add_frame(encoding, &leaf->frame);
    quad field = quad_with_word((vector){{leaf->size[0], leaf->lacks_casing}}, first);
    dynarray_add(&encoding->quads, &field);
    return MPMRT_OK;
}

static mpmrt_status add_sdf(encoding *encoding, const shape *leaf) {
    const sdf *source = sdf_of(leaf);
    text_add(&encoding->glsl, "    vec4 v%d = SDF_AT(shape_%s, at + %zuu, x);\n",
             encoding->values++, source->tag, encoding->quads.count);
    /* The gradient's step is far below a cell, but far above the rounding of floats. */
    double farthest = fmax(vector_length(source->box.min), vector_length(source->box.max));
    add_frame(encoding, &leaf->frame);
    add_quad(&encoding->quads, source->box.min,
             fmax(0.02 * encoding->dx / leaf->frame.scale, 1e-4 * farthest));
    add_quad(&encoding->quads, source->box.max, 0);
    SCOPED(text_free) text glsl = {0};
    text_add(&glsl, "%s\nDEFINE_SDF(shape_%s, distance_to_%s)\n", source->code.text, source->tag,
             source->tag);
    TRY(text_check(&glsl, encoding->errors));
    return encoding->define(encoding->user, glsl.chars);
}

static mpmrt_status add_primitive(encoding *encoding, const shape *leaf) {
    dynarray *quads = &encoding->quads;
    frame frame = leaf->frame;
    frame.origin = vector_subtract(frame.origin, encoding->origin);
    text_add(&encoding->glsl, "    vec4 v%d = %s_at(at + %zuu, x%s);\n", encoding->values++,
             shape_kind_name(leaf->kind), quads->count,
             leaf->kind == SHAPE_POLYGON ? ", at + extras" : "");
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

/* Leaves the shape's value in the newest GLSL variable. Shells around the shape reach `margin`
 * beyond it. */
// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
static mpmrt_status add_shape(encoding *encoding, const shape *shape, double margin,
                              bool is_unsigned) {
    if (field_reader(shape)) {
        return add_field(encoding, shape, margin, is_unsigned);
    }
    if (shape_is_leaf(shape)) {
        return (shape->kind == SHAPE_SDF ? add_sdf : add_primitive)(encoding, shape);
    }
    bool is_shell = shape->kind == SHAPE_SHELL;
    TRY(add_shape(encoding, shape->parts[0], margin + (is_shell ? shape->size[0] : 0), is_shell));
    int first = encoding->values - 1;
    TRY(shape->parts[1] ? add_shape(encoding, shape->parts[1], margin, false) : MPMRT_OK);
    text_add(&encoding->glsl, "    vec4 v%d = %s_of(v%d, ", encoding->values,
             shape_kind_name(shape->kind), first);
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
    encoding->quads = encoding->extras = DYNARRAY_OF(quad);
    TRY(add_shape(encoding, shape, 0, false));
    text body = encoding->glsl;
    encoding->glsl = (text){.failed = body.failed};
    text_add(&encoding->glsl, "    const uint extras = %zuu;\n%s    return v%d;\n",
             encoding->quads.count, text_string(&body), encoding->values - 1);
    text_free(&body);
    for (size_t i = 0; i < encoding->extras.count; i++) {
        dynarray_add(&encoding->quads, (const quad *)encoding->extras.items + i);
    }
    TRY(dynarray_check(&encoding->extras, encoding->errors));
    TRY(dynarray_check(&encoding->quads, encoding->errors));
    return text_check(&encoding->glsl, encoding->errors);
}

void encoding_free(encoding *encoding) {
    text_free(&encoding->glsl);
    dynarray_free(&encoding->quads);
    dynarray_free(&encoding->extras);
}
