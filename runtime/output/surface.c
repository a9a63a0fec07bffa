#include "output/surface.h"

#include <stdlib.h>

#include "base/spelling.h"
#include "meshes/contour.h"
#include "output/selection.h"
#include "rigid/collider_mesh.h"

typedef struct request {
    double spacing;
    bool colliders;
    mpmrt_value material, body;
} request;

static const param params[] = {
    {"spacing", PARAM_NUMBER, offsetof(request, spacing), 0, POSITIVE, "m",
     "the spacing of the lattice on which the surface is found", PARAM_OPTIONAL},
    {"colliders", PARAM_BOOLEAN, offsetof(request, colliders), 0, ANY, "",
     "whether to mesh the colliders, and not the particles"},
    {"material", PARAM_VALUE, offsetof(request, material), 0, ANY, "",
     "a material of this simulation", .kinds = KIND(HANDLE)},
    {"body", PARAM_VALUE, offsetof(request, body), 0, ANY, "",
     "a body or emitter of this simulation", .kinds = KIND(HANDLE)},
};

static double volume_of(const trimesh *mesh) {
    return mesh->triangles.count > 0 ? trimesh_volume(mesh, trimesh_vertex(mesh, 0)) : 0;
}

/* ---- Around particles ------------------------------------------------------------------------ */

/* Spreads a particle's volume over the nodes by quadratic B-splines. Lengths are in spacings. */
static void deposit(node_field *field, vector at, double volume) {
    int first[3];
    double weights[3][3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = (int)floor(at.at[axis] - 0.5);
        double t = at.at[axis] - 0.5 - first[axis];
        weights[axis][0] = (1 - t) * (1 - t) / 2;
        weights[axis][2] = t * t / 2;
        weights[axis][1] = 1 - weights[axis][0] - weights[axis][2];
    }
    for (int k = 0; k < 27; k++) {
        int x = k % 3;
        int y = k / 3 % 3;
        int z = k / 9;
        node_field_add(field, (int[]){first[0] + x, first[1] + y, first[2] + z},
                       (float)(volume * weights[0][x] * weights[1][y] * weights[2][z]));
    }
}

/* Smoothing shrinks curved surfaces, so this lowers the level from a half until the mesh holds the
 * particles' volume, within limits that spray cannot pass. */
static mpmrt_status enclose(node_field *field, double wanted, errors *errors, trimesh *mesh) {
    static const double SLOPE = 0.7; /* of the field across a flat surface */
    double level = 0.5;
    double low = 0.25;
    double high = 0.6;
    for (int round = 0; round < 8 && high - low > 1e-4; round++) {
        mesh->vertices.count = mesh->triangles.count = 0;
        TRY(contour(field, level, errors, mesh));
        double volume = volume_of(mesh);
        double area = trimesh_area(mesh);
        if (fabs(volume - wanted) < 0.005 * wanted) {
            break;
        }
        *(volume > wanted ? &low : &high) = level;
        level += area > 0 ? SLOPE * (volume - wanted) / area : -1;
        level = round < 2 ? fmin(fmax(level, low), high) : (low + high) / 2;
    }
    return MPMRT_OK;
}

static mpmrt_status add_particles(world *world, request request, trimesh *mesh) {
    static const field_name names[] = {FIELD_POSITION, FIELD_SHARE, FIELD_VOLUME_RATIO};
    bounds domain = world->settings.domain;
    double dx = world->settings.dx;
    double least = fmax(dx / 2, vector_largest(bounds_size(domain)) / (NODE_FIELD_REACH - 2));
    request.spacing = isnan(request.spacing) ? dx : request.spacing;
    if (request.spacing < least) {
        return REFUSE(world->errors, "spacing must be at least %g m here, but is %g", least,
                      request.spacing);
    }
    SCOPED(selection_free) selection chosen = {0};
    SCOPED(node_field_free) node_field field = {0};
    TRY(selection_read(world, request.material, request.body, names, COUNT_OF(names), &chosen));
    double total = 0;
    for (size_t row = 0; row < chosen.fields[FIELD_POSITION].count; row++) {
        if (selection_has(&chosen, row)) {
            vector x =
                vector_subtract(array_vector(&chosen.fields[FIELD_POSITION], row), domain.min);
            double volume = array_get(&chosen.fields[FIELD_SHARE], row, 0) *
                            fabs(array_get(&chosen.fields[FIELD_VOLUME_RATIO], row, 0)) *
                            pow(dx / request.spacing, 3);
            deposit(&field, vector_scale(x, 1 / request.spacing), volume);
            total += volume;
        }
    }
    TRY(total > 0 ? enclose(&field, total, world->errors, mesh) : MPMRT_OK);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        vector *vertex = (vector *)mesh->vertices.items + i;
        *vertex = vector_add_scaled(domain.min, request.spacing, *vertex);
    }
    return MPMRT_OK;
}

/* ---- Making ---------------------------------------------------------------------------------- */

static void surface_free(void *object) {
    trimesh_free(&((surface *)object)->mesh);
    free(object);
}

static mpmrt_status fill(world *world, request request, collider *only, trimesh *mesh) {
    if (!request.colliders) {
        return add_particles(world, request, mesh);
    }
    if (request.material.kind || request.body.kind || !isnan(request.spacing)) {
        return REFUSE(world->errors, "a surface of colliders takes no material, body or spacing");
    }
    FOR_EACH(collider, solid, &world->colliders) {
        bool is_wanted = only ? solid == only : solid->role == ROLE_COLLIDER;
        TRY(is_wanted ? collider_add_mesh(solid, mesh) : MPMRT_OK);
    }
    return MPMRT_OK;
}

static mpmrt_status create(world *world, request request, collider *only, surface **created) {
    if (world->settings.dimension == 2 && !request.colliders) {
        return REFUSE(world->errors,
                      "a surface needs a simulation in 3D; in 2D, export the particles");
    }
    surface *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (surface){world->errors, trimesh_empty(), world->time};
    mpmrt_status status = fill(world, request, only, &made->mesh);
    if (status) {
        surface_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

mpmrt_status surface_of_world(world *world, const mpmrt_entry *settings, surface **created) {
    request request;
    TRY(params_create(PARAM_TABLE("surface", params), world->errors, settings, 0, &request));
    return create(world, request, NULL, created);
}

mpmrt_status surface_of_collider(collider *collider, surface **created) {
    return create(collider->world, (request){NAN, true}, collider, created);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Adds to each corner its triangle's area vector or, given `normals`, the sum of those at the
 * triangle's corners. */
static void sum_around(const trimesh *mesh, const vector *normals, vector *sums) {
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *corners = trimesh_triangle(mesh, i)->corners;
        vector added =
            normals ? (vector){.size = 3} : triangle_area(mesh, trimesh_triangle(mesh, i));
        for (int k = 0; normals && k < 3; k++) {
            added = vector_add_scaled(added, 1, normals[corners[k]]);
        }
        for (int k = 0; k < 3; k++) {
            sums[corners[k]] = vector_add_scaled(added, 1, sums[corners[k]]);
        }
    }
}

/* Averages by area over two rings of triangles, since those of one ring may all be slivers. */
static mpmrt_status find_normals(const surface *surface, mpmrt_array *normals) {
    const trimesh *mesh = &surface->mesh;
    SCRATCH(vector, sums, 2 * mesh->vertices.count, surface->errors);
    *normals = (mpmrt_array){MPMRT_FLOAT, 3, mesh->vertices.count};
    TRY(array_allocate(normals, surface->errors));
    sum_around(mesh, NULL, sums + mesh->vertices.count);
    sum_around(mesh, sums + mesh->vertices.count, sums);
    for (size_t i = 0; i < 3 * normals->count; i++) {
        array_set(normals, i / 3, (int)(i % 3), vector_direction(sums[i / 3]).at[i % 3]);
    }
    return MPMRT_OK;
}

static mpmrt_status list_triangles(const surface *surface, uint32_t first, mpmrt_array *rows) {
    *rows = (mpmrt_array){MPMRT_UINT, 3, surface->mesh.triangles.count};
    TRY(array_allocate(rows, surface->errors));
    for (size_t i = 0; i < 3 * rows->count; i++) {
        ((uint32_t *)rows->data)[i] =
            trimesh_triangle(&surface->mesh, i / 3)->corners[i % 3] + first;
    }
    return MPMRT_OK;
}

mpmrt_status surface_read(const surface *surface, const char *part, mpmrt_array *rows) {
    static const char *const parts[] = {"vertices", "normals", "triangles"};
    switch (FIND_NAMED(surface->errors, "part of a surface", part, parts)) {
    case 0:
        return array_from_vectors(&surface->mesh.vertices, 3, surface->errors, rows);
    case 1:
        return find_normals(surface, rows);
    case 2:
        return list_triangles(surface, 1, rows);
    default:
        return MPMRT_ERROR_ARGUMENT;
    }
}

mpmrt_status surface_dataset(const surface *surface, dataset **made) {
    dataset *set = *made = malloc(sizeof *set);
    if (!set) {
        return OUT_OF_MEMORY(surface->errors);
    }
    *set = (dataset){
        surface->time, {{"position", .is_vector = true}, {"normal", .is_vector = true}}, 2};
    mpmrt_status status = surface_read(surface, "vertices", &set->fields[0].rows);
    status = status ? status : find_normals(surface, &set->fields[1].rows);
    status = status ? status : list_triangles(surface, 0, &set->triangles);
    if (status) {
        dataset_free(set);
    }
    return status;
}

static mpmrt_status surface_report(void *object, const char *key, report *report) {
    (void)key;
    const trimesh *mesh = &((const surface *)object)->mesh;
    size_t bytes =
        mesh->vertices.capacity * sizeof(vector) + mesh->triangles.capacity * sizeof(triangle);
    report_add(report, "volume", MPMRT_NUMBER(volume_of(mesh)));
    report_add(report, "area", MPMRT_NUMBER(trimesh_area(mesh)));
    report_add(report, "count", MPMRT_INTEGER((int64_t)mesh->triangles.count));
    report_add(report, "bytes", MPMRT_INTEGER((int64_t)bytes));
    return MPMRT_OK;
}

const object_class surface_class = {"surface", surface_report, NULL, surface_free};
