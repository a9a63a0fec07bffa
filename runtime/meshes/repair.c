#include "meshes/repair.h"

/* ---- Spikes ---------------------------------------------------------------------------------- */

static bounds triangle_bounds(const trimesh *mesh, const triangle *own) {
    bounds box = bounds_of_nothing(3);
    for (int corner = 0; corner < 3; corner++) {
        bounds_include(&box, trimesh_vertex(mesh, own->corners[corner]));
    }
    return box;
}

/* A triangle's area, or 0 if it is too narrow for its own length or for `length`. */
static double significant_area(const trimesh *mesh, const triangle *own, double flat,
                               double length) {
    double area = vector_length(triangle_area(mesh, own));
    double longest = vector_length(bounds_size(triangle_bounds(mesh, own)));
    return area > flat * longest * (length > longest ? length : longest) ? area : 0;
}

size_t trimesh_drop_spikes(trimesh *mesh, double flat) {
    size_t count = mesh->triangles.count;
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += significant_area(mesh, trimesh_triangle(mesh, i), flat, 0);
    }
    bounds solid_box = bounds_of_nothing(3);
    for (size_t i = 0; i < count; i++) {
        const triangle *own = trimesh_triangle(mesh, i);
        for (int j = significant_area(mesh, own, flat, sqrt(area)) > 0 ? 0 : 3; j < 3; j++) {
            bounds_include(&solid_box, trimesh_vertex(mesh, own->corners[j]));
        }
    }
    if (bounds_are_empty(solid_box)) {
        return 0;
    }
    /* A sliver in a seam may stick out a little. */
    solid_box = bounds_grown(solid_box, 1e-3 * vector_largest(bounds_size(solid_box)));
    mesh->triangles.count = 0;
    for (size_t i = 0; i < count; i++) {
        bounds own = triangle_bounds(mesh, trimesh_triangle(mesh, i));
        *trimesh_triangle(mesh, mesh->triangles.count) = *trimesh_triangle(mesh, i);
        mesh->triangles.count +=
            bounds_contain(solid_box, own.min) && bounds_contain(solid_box, own.max);
    }
    return count - mesh->triangles.count;
}

/* ---- Holes ----------------------------------------------------------------------------------- */

/* Sums over a loop of boundary edges. */
typedef struct loop {
    uint32_t edges, middle; /* `middle` is the cap's own vertex, or 0 until it is added */
    vector sum, area;
} loop;

/* Lists an edge once for each of its triangles that no other triangle runs back against. */
static mpmrt_status find_boundary_edges(const trimesh *mesh, errors *errors, dynarray *boundary) {
    SCOPED(fans_free) fans fans = {0};
    TRY(fans_create(mesh, errors, &fans));
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            edge edge = edge_of(mesh, &fans, i, corner);
            bool is_last = edge.others == 0 || edge.other < i;
            if (edge.balance < 0) {
                edge = (struct edge){edge.to, edge.from, .balance = -edge.balance};
            }
            for (int j = 0; is_last && j < edge.balance; j++) {
                dynarray_add(boundary, &edge);
            }
        }
    }
    return dynarray_check(boundary, errors);
}

mpmrt_status trimesh_cap_holes(trimesh *mesh, errors *errors, double *area) {
    SCRATCH(uint32_t, links, mesh->vertices.count, errors);
    SCRATCH(loop, loops, mesh->vertices.count, errors); /* each at its root vertex */
    SCOPED(dynarray_free) dynarray edges = DYNARRAY_OF(edge);
    TRY(find_boundary_edges(mesh, errors, &edges));
    const edge *boundary = edges.items;
    for (size_t i = 0; i < edges.count; i++) {
        join_sets(links, boundary[i].from, boundary[i].to);
    }
    for (size_t i = 0; i < edges.count; i++) {
        loop *own = &loops[root_of(links, boundary[i].from)];
        vector from = trimesh_vertex(mesh, boundary[i].from);
        own->edges++;
        own->sum = vector_add_scaled(from, 1, own->sum);
        own->area = vector_add_scaled(own->area, 0.5,
                                      vector_cross(from, trimesh_vertex(mesh, boundary[i].to)));
    }
    *area = 0;
    for (size_t i = 0; i < edges.count; i++) {
        loop *own = &loops[root_of(links, boundary[i].from)];
        if (!own->middle) {
            vector middle = vector_scale(own->sum, 1.0 / own->edges);
            own->middle = (uint32_t)mesh->vertices.count;
            dynarray_add(&mesh->vertices, &middle);
            *area += vector_length(own->area);
        }
        dynarray_add(&mesh->triangles,
                     &(triangle){{boundary[i].to, boundary[i].from, own->middle}});
    }
    return trimesh_check(mesh, errors);
}
