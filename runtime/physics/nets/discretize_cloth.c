/* Discretizes surfaces, as triangles. */
#include "physics/nets/discretize.h"
#include "shapes/mesh.h"

/* A triangle is degenerate if its area is less than this share of an edge squared. */
static const double LEAST_AREA = 1e-5;

/* Quadratic bending (Bergou et al. 2006) about the edge from the first knot to the second. */
static void add_hinge(net_mesh *mesh, element hinge) {
    const uint32_t *knots = hinge.knots;
    vector edge = knot_offset(mesh, knots[0], knots[1]);
    vector bent = {0};
    double weights[4] = {0};
    double area = 0;
    for (int wing = 2; wing < 4; wing++) {
        vector arm = knot_offset(mesh, knots[0], knots[wing]);
        double twice = vector_length(vector_cross(edge, arm));
        double along = vector_dot(arm, edge) / vector_dot(edge, edge);
        weights[wing] = -vector_dot(edge, edge) / twice;
        weights[0] -= (1 - along) * weights[wing];
        weights[1] -= along * weights[wing];
        area += twice / 2;
    }
    for (int k = 0; k < 4; k++) {
        hinge.weights[k] = (float)weights[k];
        bent = vector_add_scaled(bent, weights[k], knot_offset(mesh, knots[0], knots[k]));
    }
    hinge.rest = (float)vector_length(bent);
    hinge.stiffness = (float)(mesh->fabric.bend / area);
    dynarray_add(&mesh->elements, &hinge);
}

/* In 3D, a cloth bends about its inner edges. In 2D, the air drags its outer edges. */
static void add_edge_elements(net_mesh *mesh, const trimesh *trimesh, const fans *fans,
                              uint32_t index) {
    bool is_flat = knot_place(mesh, 0).size == 2;
    for (int corner = 0; corner < 3; corner++) {
        edge edge = edge_of(trimesh, fans, index, corner);
        if (is_flat && edge.others == 0) {
            dynarray_add(&mesh->elements,
                         &(element){.kind = FACE, .count = 2, .knots = {edge.from, edge.to}});
        } else if (!is_flat && edge.others == 1 && edge.other > index) {
            const uint32_t *beyond = trimesh_triangle(trimesh, edge.other)->corners;
            uint32_t own = trimesh_triangle(trimesh, index)->corners[(corner + 2) % 3];
            uint32_t other = beyond[0] + beyond[1] + beyond[2] - edge.from - edge.to;
            add_hinge(
                mesh,
                (element){.kind = BEND, .count = 4, .knots = {edge.from, edge.to, own, other}});
        }
    }
}

static mpmrt_status add_face(net_mesh *mesh, const uint32_t *at) {
    vector a = knot_offset(mesh, at[0], at[1]);
    vector b = knot_offset(mesh, at[0], at[2]);
    vector area = vector_scale(vector_cross(a, b), 0.5);
    if (vector_length(area) <= LEAST_AREA * fmax(vector_dot(a, a), vector_dot(b, b))) {
        vector place = knot_place(mesh, at[0]);
        return REFUSE(mesh->errors,
                      "the cloth is degenerate: a triangle at (%g, %g, %g) has its corners in line",
                      place.at[0], place.at[1], place.at[2]);
    }
    element face = {
        .kind = a.size == 2 ? VOLUME : FACE, .count = 3, .knots = {at[0], at[1], at[2]}};
    net_mesh_add_simplex(mesh, face, a.size == 2 ? area.at[2] : vector_length(area));
    return MPMRT_OK;
}

mpmrt_status discretize_triangles(net_mesh *mesh, const dynarray *triangles) {
    const trimesh trimesh = {mesh->places, *triangles};
    TRY(trimesh_check(&trimesh, mesh->errors));
    for (size_t i = 0; i < triangles->count; i++) {
        TRY(add_face(mesh, trimesh_triangle(&trimesh, i)->corners));
    }
    mesh->drawn = triangles->count;
    fans fans;
    mpmrt_status status = fans_create(&trimesh, mesh->errors, &fans);
    for (uint32_t i = 0; !status && i < triangles->count; i++) {
        add_edge_elements(mesh, &trimesh, &fans, i);
    }
    fans_free(&fans);
    return status;
}

mpmrt_status discretize_sheet(net_mesh *mesh, vector from, vector to, vector across) {
    vector along = vector_subtract(to, from);
    double columns = fmax(round(vector_length(along) / mesh->fabric.spacing), 1);
    double rows = fmax(round(vector_length(across) / mesh->fabric.spacing), 1);
    TRY(net_mesh_check_size(mesh, (columns + 1) * (rows + 1)));
    uint32_t width = (uint32_t)columns + 1;
    dynarray triangles = DYNARRAY_OF(triangle);
    for (uint32_t i = 0; i < width * ((uint32_t)rows + 1); i++) {
        uint32_t row = i / width;
        vector start = vector_add_scaled(from, row / rows, across);
        net_mesh_add_knot(mesh, vector_add_scaled(start, (i % width) / columns, along));
        if (i % width > 0 && row > 0) {
            dynarray_add(&triangles, &(triangle){{i - width - 1, i - width, i}});
            dynarray_add(&triangles, &(triangle){{i - width - 1, i, i - 1}});
        }
    }
    mpmrt_status status = discretize_triangles(mesh, &triangles);
    dynarray_free(&triangles);
    return status;
}

mpmrt_status discretize_surface(net_mesh *mesh, const shape *shape) {
    if (shape->kind != SHAPE_MESH) {
        return REFUSE(mesh->errors,
                      "a cloth's shape must be a mesh; a sheet has from, to and across instead");
    }
    const trimesh trimesh = mesh_without_caps(mesh_of(shape));
    uint32_t count = 0; /* leaves out the vertices of the fans that cover holes */
    double length = 0;
    for (size_t i = 0; i < 3 * trimesh.triangles.count; i++) {
        const uint32_t *at = trimesh_triangle(&trimesh, i / 3)->corners;
        count = at[i % 3] < count ? count : at[i % 3] + 1;
        length += vector_length(vector_subtract(trimesh_vertex(&trimesh, at[i % 3]),
                                                trimesh_vertex(&trimesh, at[(i + 1) % 3])));
    }
    mesh->fabric.spacing = shape->frame.scale * length / (3.0 * (double)trimesh.triangles.count);
    TRY(net_mesh_check_size(mesh, count));
    for (uint32_t i = 0; i < count; i++) {
        net_mesh_add_knot(mesh, frame_to_space(&shape->frame, trimesh_vertex(&trimesh, i)));
    }
    return discretize_triangles(mesh, &trimesh.triangles);
}
