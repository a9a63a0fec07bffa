/* Weaves triangles. */
#include "physics/nets/discretize.h"
#include "shapes/mesh.h"

/* Of its longest edge squared: a triangle with less area is a line. */
static const double LEAST_AREA = 1e-5;

/* Quadratic bending (Bergou et al. 2006) about the edge from the first knot to the second. */
static void add_hinge(weave *weave, element hinge) {
    const uint32_t *knots = hinge.knots;
    vector edge = weave_between(weave, knots[0], knots[1]);
    vector bent = {0};
    double weights[4] = {0};
    double area = 0;
    for (int wing = 2; wing < 4; wing++) {
        vector arm = weave_between(weave, knots[0], knots[wing]);
        double twice = vector_length(vector_cross(edge, arm));
        double along = vector_dot(arm, edge) / vector_dot(edge, edge);
        weights[wing] = -vector_dot(edge, edge) / twice;
        weights[0] -= (1 - along) * weights[wing];
        weights[1] -= along * weights[wing];
        area += twice / 2;
    }
    for (int k = 0; k < 4; k++) {
        hinge.weights[k] = (float)weights[k];
        bent = vector_add_scaled(bent, weights[k], weave_between(weave, knots[0], knots[k]));
    }
    hinge.rest = (float)vector_length(bent);
    hinge.stiffness = (float)(weave->fabric.bend / area);
    dynarray_add(&weave->elements, &hinge);
}

/* In 3D it bends about its inner edges. In 2D, its outer ones meet the air. */
static void add_edges(weave *weave, const soup *soup, const fans *fans, uint32_t index) {
    bool is_flat = weave_place(weave, 0).size == 2;
    for (int corner = 0; corner < 3; corner++) {
        edge edge = edge_of(soup, fans, index, corner);
        if (is_flat && edge.others == 0) {
            dynarray_add(&weave->elements,
                         &(element){.kind = FACE, .count = 2, .knots = {edge.from, edge.to}});
        } else if (!is_flat && edge.others == 1 && edge.other > index) {
            const uint32_t *beyond = soup_triangle(soup, edge.other)->corners;
            uint32_t own = soup_triangle(soup, index)->corners[(corner + 2) % 3];
            uint32_t other = beyond[0] + beyond[1] + beyond[2] - edge.from - edge.to;
            add_hinge(
                weave,
                (element){.kind = BEND, .count = 4, .knots = {edge.from, edge.to, own, other}});
        }
    }
}

static mpmrt_status add_face(weave *weave, const uint32_t *at) {
    vector a = weave_between(weave, at[0], at[1]);
    vector b = weave_between(weave, at[0], at[2]);
    vector area = vector_scale(vector_cross(a, b), 0.5);
    if (vector_length(area) <= LEAST_AREA * fmax(vector_dot(a, a), vector_dot(b, b))) {
        vector place = weave_place(weave, at[0]);
        return REFUSE(weave->errors,
                      "the cloth is degenerate: a triangle at (%g, %g, %g) has its corners in line",
                      place.at[0], place.at[1], place.at[2]);
    }
    element face = {
        .kind = a.size == 2 ? VOLUME : FACE, .count = 3, .knots = {at[0], at[1], at[2]}};
    weave_add_volume(weave, face, a.size == 2 ? area.at[2] : vector_length(area));
    return MPMRT_OK;
}

mpmrt_status weave_triangles(weave *weave, const dynarray *triangles) {
    const soup soup = {weave->places, *triangles};
    TRY(soup_check(&soup, weave->errors));
    for (size_t i = 0; i < triangles->count; i++) {
        TRY(add_face(weave, soup_triangle(&soup, i)->corners));
    }
    weave->drawn = triangles->count;
    fans fans;
    mpmrt_status status = fans_create(&soup, weave->errors, &fans);
    for (uint32_t i = 0; !status && i < triangles->count; i++) {
        add_edges(weave, &soup, &fans, i);
    }
    fans_free(&fans);
    return status;
}

mpmrt_status weave_sheet(weave *weave, vector from, vector to, vector across) {
    vector along = vector_subtract(to, from);
    double columns = fmax(round(vector_length(along) / weave->fabric.spacing), 1);
    double rows = fmax(round(vector_length(across) / weave->fabric.spacing), 1);
    TRY(weave_check_size(weave, (columns + 1) * (rows + 1)));
    uint32_t width = (uint32_t)columns + 1;
    dynarray triangles = DYNARRAY_OF(triangle);
    for (uint32_t i = 0; i < width * ((uint32_t)rows + 1); i++) {
        uint32_t row = i / width;
        vector start = vector_add_scaled(from, row / rows, across);
        weave_add_knot(weave, vector_add_scaled(start, (i % width) / columns, along));
        if (i % width > 0 && row > 0) {
            dynarray_add(&triangles, &(triangle){{i - width - 1, i - width, i}});
            dynarray_add(&triangles, &(triangle){{i - width - 1, i, i - 1}});
        }
    }
    mpmrt_status status = weave_triangles(weave, &triangles);
    dynarray_free(&triangles);
    return status;
}

mpmrt_status weave_mesh(weave *weave, const shape *mesh) {
    if (mesh->kind != SHAPE_MESH) {
        return REFUSE(weave->errors,
                      "a cloth's shape must be a mesh; a sheet has from, to and across instead");
    }
    const soup soup = mesh_own_soup(mesh_of(mesh));
    uint32_t count = 0; /* the fans over its holes have further vertices */
    double length = 0;
    for (size_t i = 0; i < 3 * soup.triangles.count; i++) {
        const uint32_t *at = soup_triangle(&soup, i / 3)->corners;
        count = at[i % 3] < count ? count : at[i % 3] + 1;
        length += vector_length(
            vector_subtract(soup_vertex(&soup, at[i % 3]), soup_vertex(&soup, at[(i + 1) % 3])));
    }
    weave->fabric.spacing = mesh->frame.scale * length / (3.0 * (double)soup.triangles.count);
    TRY(weave_check_size(weave, count));
    for (uint32_t i = 0; i < count; i++) {
        weave_add_knot(weave, frame_to_space(&mesh->frame, soup_vertex(&soup, i)));
    }
    return weave_triangles(weave, &soup.triangles);
}
