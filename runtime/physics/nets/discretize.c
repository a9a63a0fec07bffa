#include "physics/nets/discretize.h"

#include <stdlib.h>

#include "base/array.h"

net_mesh net_mesh_begin(errors *errors, fabric fabric) {
    return (net_mesh){errors,
                      fabric,
                      DYNARRAY_OF(vector),
                      DYNARRAY_OF(double),
                      DYNARRAY_OF(element),
                      .edges = DYNARRAY_OF(element)};
}

void net_mesh_free(net_mesh *mesh) {
    dynarray_free(&mesh->places);
    dynarray_free(&mesh->masses);
    dynarray_free(&mesh->elements);
    dynarray_free(&mesh->edges);
}

mpmrt_status net_mesh_check_size(const net_mesh *mesh, double knots) {
    return knots <= MAX_KNOTS
               ? MPMRT_OK
               : REFUSE(mesh->errors, "spacing = %g m gives it %.3g knots, and it may have %d",
                        mesh->fabric.spacing, knots, MAX_KNOTS);
}

void net_mesh_add_knot(net_mesh *mesh, vector place) {
    dynarray_add(&mesh->places, &place);
    dynarray_add(&mesh->masses, &(double){0});
    mesh->places.failed |= mesh->masses.failed;
}

void net_mesh_add_mass(net_mesh *mesh, const element *element, double size) {
    for (uint32_t k = 0; k < element->count; k++) {
        ((double *)mesh->masses.items)[element->knots[k]] +=
            mesh->fabric.density * size / element->count;
    }
}

/* An edge's stiffness is in proportion to the size of the simplex beside it (Van Gelder 1998). */
void net_mesh_add_edge(net_mesh *mesh, uint32_t a, uint32_t b, double size) {
    double length = vector_length(knot_offset(mesh, a, b));
    dynarray_add(&mesh->edges,
                 &(element){.rest = (float)length,
                            .stiffness = (float)(mesh->fabric.stretch * size / (length * length)),
                            .kind = STRETCH,
                            .count = 2,
                            .knots = {a < b ? a : b, a < b ? b : a},
                            .weights = {-1, 1}});
}

/* Adds a triangle or a tetrahedron, whose size is negative if it is inverted. Its weights bound the
 * gradients of its size. */
void net_mesh_add_simplex(net_mesh *mesh, element simplex, double size) {
    double longest = 0;
    for (uint32_t b = 1; b < simplex.count; b++) {
        for (uint32_t a = 0; a < b; a++) {
            net_mesh_add_edge(mesh, simplex.knots[a], simplex.knots[b], fabs(size));
            longest =
                fmax(longest, vector_length(knot_offset(mesh, simplex.knots[a], simplex.knots[b])));
        }
    }
    for (uint32_t k = 0; k < simplex.count; k++) {
        simplex.weights[k] = (float)(simplex.count == 3 ? longest / 2 : longest * longest / 12);
    }
    simplex.rest = (float)size;
    simplex.stiffness = (float)(simplex.kind == VOLUME ? mesh->fabric.volume / fabs(size) : 0);
    net_mesh_add_mass(mesh, &simplex, fabs(size));
    dynarray_add(&mesh->elements, &simplex);
}

/* ---- Ropes ----------------------------------------------------------------------------------- */

static mpmrt_status lay_rope(net_mesh *mesh, const mpmrt_array *points) {
    net_mesh_add_knot(mesh, array_vector(points, 0));
    for (size_t i = 1; i < points->count; i++) {
        vector from = array_vector(points, i - 1);
        vector leg = vector_subtract(array_vector(points, i), from);
        double count = ceil(vector_length(leg) / mesh->fabric.spacing * (1 - 1e-9));
        if (count == 0) {
            return REFUSE(mesh->errors, "the rope's points %zu and %zu are the same", i, i + 1);
        }
        TRY(net_mesh_check_size(mesh, (double)mesh->places.count + count));
        for (int k = 1; k <= (int)count; k++) {
            net_mesh_add_knot(mesh, vector_add_scaled(from, k / count, leg));
        }
    }
    return dynarray_check(&mesh->places, mesh->errors);
}

/* A rope is straight at rest, however it is laid. */
mpmrt_status discretize_rope(net_mesh *mesh, const mpmrt_array *points) {
    TRY(lay_rope(mesh, points));
    uint32_t last = (uint32_t)mesh->places.count - 1;
    for (uint32_t i = 0; i < last; i++) {
        element segment = {
            .kind = points->width == 2 ? FACE : STRAND, .count = 2, .knots = {i, i + 1}};
        double length = vector_length(knot_offset(mesh, i, i + 1));
        dynarray_add(&mesh->elements, &segment);
        net_mesh_add_mass(mesh, &segment, length);
        net_mesh_add_edge(mesh, i, i + 1, length);
    }
    mesh->drawn = last;
    for (uint32_t i = 1; i < last; i++) {
        double before = vector_length(knot_offset(mesh, i - 1, i));
        double after = vector_length(knot_offset(mesh, i, i + 1));
        dynarray_add(&mesh->elements,
                     &(element){.stiffness = (float)(2 * mesh->fabric.bend / (before + after)),
                                .kind = BEND,
                                .count = 3,
                                .knots = {i, i - 1, i + 1},
                                .weights = {(float)(-1 / before - 1 / after), (float)(1 / before),
                                            (float)(1 / after)}});
    }
    return MPMRT_OK;
}

/* ---- Finishing ------------------------------------------------------------------------------- */

static int compare_edges(const void *a, const void *b) {
    const element *first = a;
    const element *second = b;
    for (int k = 0; k < 2; k++) {
        if (first->knots[k] != second->knots[k]) {
            return first->knots[k] < second->knots[k] ? -1 : 1;
        }
    }
    return 0;
}

static void merge_edges(net_mesh *mesh) {
    element *edges = mesh->edges.items;
    qsort(edges, mesh->edges.count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < mesh->edges.count;) {
        element merged = edges[i];
        double stiffness = 0;
        while (i < mesh->edges.count && compare_edges(&merged, &edges[i]) == 0) {
            stiffness += edges[i++].stiffness;
        }
        merged.stiffness = (float)stiffness;
        dynarray_add(&mesh->elements, &merged);
    }
}

/* Adds an element's part of Gershgorin's bound on each knot's squared frequency. */
static void add_frequency_bounds(const net_mesh *mesh, const element *element, double *bounds) {
    double sum = 0;
    for (uint32_t k = 0; k < element->count; k++) {
        sum += fabsf(element->weights[k]);
    }
    for (uint32_t k = 0; k < element->count; k++) {
        uint32_t knot = element->knots[k];
        bounds[knot] += sum * element->stiffness * fabsf(element->weights[k]) /
                        ((const double *)mesh->masses.items)[knot];
    }
}

mpmrt_status net_mesh_finish(net_mesh *mesh, double *frequency) {
    TRY(dynarray_check(&mesh->edges, mesh->errors));
    merge_edges(mesh);
    TRY(dynarray_check(&mesh->elements, mesh->errors));
    element *elements = mesh->elements.items;
    double *bounds = calloc(mesh->places.count, sizeof *bounds);
    if (!bounds) {
        return OUT_OF_MEMORY(mesh->errors);
    }
    for (size_t i = 0; i < mesh->elements.count; i++) {
        add_frequency_bounds(mesh, &elements[i], bounds);
    }
    *frequency = 0;
    for (element *each = elements; each < elements + mesh->elements.count; each++) {
        for (uint32_t k = 0; k < each->count; k++) {
            each->squared_frequency = fmaxf(each->squared_frequency, (float)bounds[each->knots[k]]);
            *frequency = fmax(*frequency, sqrt(bounds[each->knots[k]]));
        }
    }
    free(bounds);
    return MPMRT_OK;
}
