#include "rigid/collider_mesh.h"

#include <stdlib.h>

#include "meshes/contour.h"
#include "shapes/mesh.h"

/* The cells along the longest side of the lattice that a shape is sampled on. */
static const double MIN_CELLS = 32, MAX_CELLS = 128;

static void append(const trimesh *from, trimesh *to) {
    uint32_t first = (uint32_t)to->vertices.count;
    for (size_t i = 0; i < from->vertices.count; i++) {
        dynarray_add(&to->vertices, (const vector *)from->vertices.items + i);
    }
    for (size_t i = 0; i < from->triangles.count; i++) {
        const uint32_t *at = trimesh_triangle(from, i)->corners;
        dynarray_add(&to->triangles, &(triangle){{first + at[0], first + at[1], first + at[2]}});
    }
}

static vector *vertex_in(const trimesh *trimesh, size_t index) {
    return (vector *)trimesh->vertices.items + index;
}

/* Gives each node of a slice that is near or inside the surface 2 less its distance in spacings. A
 * thin collider is thickened, so that it does not fall between the nodes. */
static mpmrt_status sample_slice(const collider *collider, bounds box, double spacing, int z,
                                 node_field *field) {
    vector size = bounds_size(box);
    int columns = (int)(size.at[0] / spacing) + 1;
    size_t count = (size_t)columns * (size_t)(size.at[1] / spacing + 1);
    vector *points = malloc(count * sizeof *points);
    double *distances = malloc(count * sizeof *distances);
    mpmrt_status status = points && distances ? MPMRT_OK : OUT_OF_MEMORY(collider->world->errors);
    for (int i = 0; !status && i < (int)count; i++) {
        int y = i / columns;
        points[i] =
            vector_add_scaled(box.min, spacing, (vector){{i % columns, y, size.size == 3 ? z : 0}});
    }
    sampler sampler = {collider->world->gpu, collider->region->shape};
    status = status ? status : sample_distances(sampler, points, count, distances);
    for (int i = 0; !status && i < (int)count; i++) {
        double value = 2 - distances[i] / spacing + (collider->thinness != NOT_THIN ? 0.6 : 0);
        if (value > 0) {
            node_field_add(field, (int[]){i % columns, i / columns, z}, (float)fmin(value, 4));
        }
    }
    free(points);
    free(distances);
    return status;
}

/* Contours the collider's distance field. A shape without bounds is cut off around the domain. */
static mpmrt_status trace(const collider *collider, trimesh *trimesh) {
    const settings *settings = &collider->world->settings;
    bounds box = collider->region->shape->bounds;
    box = bounds_are_finite(box)
              ? box
              : bounds_overlap(box, bounds_grown(settings->domain, 2 * settings->dx));
    if (bounds_are_empty(box)) {
        return MPMRT_OK;
    }
    double longest = vector_largest(bounds_size(box));
    double spacing = longest / fmin(fmax(2 * longest / settings->dx, MIN_CELLS), MAX_CELLS);
    box = bounds_grown(box, 2.5 * spacing);
    bool is_flat = settings->dimension == 2;
    node_field field = {0};
    mpmrt_status status = MPMRT_OK;
    for (int z = 0; !status && z <= (is_flat ? 0 : (int)(bounds_size(box).at[2] / spacing)); z++) {
        status = sample_slice(collider, box, spacing, z, &field);
    }
    status = status ? status : contour(&field, 2, collider->world->errors, trimesh);
    node_field_free(&field);
    for (size_t i = 0; i < trimesh->vertices.count; i++) {
        *vertex_in(trimesh, i) = vector_add_scaled(box.min, spacing, *vertex_in(trimesh, i));
    }
    return status;
}

static mpmrt_status make_mesh(collider *collider) {
    const shape *shape = collider->region->shape;
    trimesh *made = &collider->mesh;
    *made = trimesh_empty();
    if (shape->kind != SHAPE_MESH || shape_dimension(shape) == 2) {
        return trace(collider, made);
    }
    trimesh own = mesh_without_caps(mesh_of(shape));
    append(&own, made);
    for (size_t i = 0; i < made->vertices.count; i++) {
        *vertex_in(made, i) = frame_to_space(&shape->frame, *vertex_in(made, i));
    }
    return trimesh_check(made, collider->world->errors);
}

mpmrt_status collider_add_mesh(collider *collider, trimesh *trimesh) {
    const kinematics *kinematics = &collider->state.kinematics;
    if (collider->mesh.triangles.count == 0) {
        trimesh_free(&collider->mesh);
        mpmrt_status status = make_mesh(collider);
        collider->mesh.triangles.count *= !status; /* so that the next export tries again */
        TRY(status);
    }
    size_t first = trimesh->vertices.count;
    append(&collider->mesh, trimesh);
    vector anchor =
        vector_add_scaled(collider->solid.centroid, 1, anchor_of(&collider->state.properties));
    vector now = collider_anchor(collider);
    now.size = 3;
    for (size_t i = first; i < trimesh->vertices.count; i++) {
        vector arm =
            quaternion_turn(kinematics->rotation, vector_subtract(*vertex_in(trimesh, i), anchor));
        *vertex_in(trimesh, i) = vector_add_scaled(now, 1, arm);
    }
    return trimesh_check(trimesh, collider->world->errors);
}
