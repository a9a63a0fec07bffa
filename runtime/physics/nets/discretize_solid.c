/* Discretizes a solid, as the cubes of a lattice whose centres are inside it. A cube becomes six
 * tetrahedra, or in 2D two triangles, all about the same diagonal. */
#include <stdlib.h>

#include "physics/nets/discretize.h"
#include "shapes/sample.h"

/* The lattice has an empty layer at each axis's high end, whose low corners are the last knots. */
typedef struct cubes {
    net_mesh *mesh;
    vector first, step;
    size_t size[3], strides[3], count;
    double *distances;
    uint32_t *knots; /* at each low corner, from 1; 0 where there is none */
} cubes;

static vector place_in(const cubes *cubes, size_t n, double offset) {
    vector place = cubes->first;
    for (int axis = 0; axis < place.size; axis++) {
        size_t steps = n / cubes->strides[axis] % cubes->size[axis];
        place.at[axis] += cubes->step.at[axis] * ((double)steps + offset);
    }
    return place;
}

static bool is_filled(const cubes *cubes, size_t n) {
    return n < cubes->count && cubes->distances[n] < 0;
}

/* The simplex whose knots are met on walking from corner n along each of these axes. */
static element path_from(cubes *cubes, size_t n, const int *axes, uint32_t steps) {
    element path = {.kind = steps == 3 ? VOLUME : FACE, .count = steps + 1};
    for (uint32_t k = 0; k <= steps; n += k < steps ? cubes->strides[axes[k]] : 0, k++) {
        if (cubes->knots[n] == 0) {
            net_mesh_add_knot(cubes->mesh, place_in(cubes, n, 0));
            cubes->knots[n] = (uint32_t)cubes->mesh->places.count;
        }
        path.knots[k] = cubes->knots[n] - 1;
    }
    return path;
}

static void add_faces(cubes *cubes, size_t n) {
    for (int side = 0; side < 12; side++) {
        int axis = side / 4;
        size_t stride = cubes->strides[axis];
        bool is_high = side / 2 % 2;
        int axes[2] = {(axis + 1 + side % 2) % 3, (axis + 2 - side % 2) % 3};
        if (!is_filled(cubes, is_high ? n + stride : n - stride)) {
            element face = path_from(cubes, n + is_high * stride, axes, 2);
            if (side % 2 == is_high) { /* so that it is anticlockwise from outside */
                face = (element){.kind = FACE,
                                 .count = 3,
                                 .knots = {face.knots[0], face.knots[2], face.knots[1]}};
            }
            dynarray_add(&cubes->mesh->elements, &face);
        }
    }
}

static mpmrt_status add_tetrahedra(cubes *cubes) {
    static const int orders[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                     {1, 0, 2}, {2, 1, 0}, {0, 2, 1}};
    net_mesh *mesh = cubes->mesh;
    double volume = cubes->step.at[0] * cubes->step.at[1] * cubes->step.at[2] / 6;
    for (size_t n = 0; n < cubes->count; n++) {
        if (is_filled(cubes, n)) {
            add_faces(cubes, n);
        }
    }
    mesh->drawn = mesh->elements.count;
    for (size_t n = 0; n < 6 * cubes->count; n++) {
        if (is_filled(cubes, n / 6)) {
            element tetrahedron = path_from(cubes, n / 6, orders[n % 6], 3);
            TRY(dynarray_check(&mesh->places, mesh->errors));
            net_mesh_add_simplex(mesh, tetrahedron, n % 6 < 3 ? volume : -volume);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status add_triangles(cubes *cubes) {
    static const int orders[2][3] = {{0, 1}, {1, 0}};
    dynarray triangles = DYNARRAY_OF(triangle);
    for (size_t n = 0; n < 2 * cubes->count; n++) {
        if (is_filled(cubes, n / 2)) {
            element path = path_from(cubes, n / 2, orders[n % 2], 2);
            dynarray_add(&triangles, &(triangle){{path.knots[0], path.knots[1 + n % 2],
                                                  path.knots[2 - n % 2]}});
        }
    }
    mpmrt_status status = discretize_triangles(cubes->mesh, &triangles);
    dynarray_free(&triangles);
    return status;
}

static mpmrt_status fill(cubes *cubes, sampler sampler, vector *middles) {
    bool has_any = false;
    for (size_t n = 0; n < cubes->count; n++) {
        middles[n] = place_in(cubes, n, 0.5);
    }
    TRY(sample_distances(sampler, middles, cubes->count, cubes->distances));
    for (size_t n = 0; n < cubes->count; n++) {
        bool is_beyond = vector_largest(vector_subtract(middles[n], sampler.shape->bounds.max)) > 0;
        cubes->distances[n] = is_beyond ? 1 : cubes->distances[n];
        has_any = has_any || is_filled(cubes, n);
    }
    if (!has_any) {
        return REFUSE(cubes->mesh->errors,
                      "the shape holds no cube of spacing = %g m; give it a smaller one",
                      cubes->mesh->fabric.spacing);
    }
    return cubes->first.size == 3 ? add_tetrahedra(cubes) : add_triangles(cubes);
}

mpmrt_status discretize_solid(net_mesh *mesh, gpu *gpu, const shape *shape) {
    if (!bounds_are_finite(shape->bounds)) {
        return REFUSE(mesh->errors, "a soft body's shape has no bounds: cut it with *");
    }
    cubes cubes = {mesh, shape->bounds.min, bounds_size(shape->bounds), .count = 1};
    for (int axis = 0; axis < cubes.first.size; axis++) {
        double steps = fmax(round(cubes.step.at[axis] / mesh->fabric.spacing), 1);
        TRY(net_mesh_check_size(mesh, (double)cubes.count * (steps + 1)));
        cubes.step.at[axis] /= steps;
        cubes.size[axis] = (size_t)steps + 1;
        cubes.strides[axis] = cubes.count;
        cubes.count *= cubes.size[axis];
    }
    vector *middles = calloc(cubes.count, sizeof *middles);
    cubes.distances = calloc(cubes.count, sizeof *cubes.distances);
    cubes.knots = calloc(cubes.count, sizeof *cubes.knots);
    mpmrt_status status = middles && cubes.distances && cubes.knots
                              ? fill(&cubes, (sampler){gpu, shape, .as_solid = true}, middles)
                              : OUT_OF_MEMORY(mesh->errors);
    free(middles);
    free(cubes.distances);
    free(cubes.knots);
    return status;
}
