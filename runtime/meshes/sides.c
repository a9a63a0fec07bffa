/* The two sides of a face may be triangulated differently, so they are compared as polygons: sets
 * of triangles that are joined by manifold edges and have no inner vertex. Two polygons are
 * duplicates if they have the same boundary, in either direction. */
#include "meshes/repair.h"

#include <stdlib.h>

/* A triangle's place in two union-find forests: of polygons, and of sheets of duplicates. A group's
 * first triangle is its root, whose other members describe the whole group. */
typedef struct member {
    uint32_t roots[2];
    uint64_t boundary; /* the sum of the edges' hashes, in which inner edges cancel */
    bool has_inner_vertex, is_duplicate, is_back, is_wall;
} member;

enum { POLYGON, SHEET };

typedef struct outline {
    uint64_t boundary; /* the same for either direction */
    uint32_t root;
} outline;

typedef struct search {
    trimesh *mesh;
    fans fans;
    member *members;
    bool *is_on_boundary; /* for each vertex */
    dynarray outlines;
} search;

static member *group_of(const search *search, int kind, uint32_t index) {
    member *all = search->members;
    while (all[index].roots[kind] != index) {
        index = all[index].roots[kind] = all[all[index].roots[kind]].roots[kind];
    }
    return &all[index];
}

static void join(const search *search, int kind, uint32_t a, uint32_t b) {
    uint32_t *one = &group_of(search, kind, a)->roots[kind];
    uint32_t *other = &group_of(search, kind, b)->roots[kind];
    *one = *other = *one < *other ? *one : *other;
}

/* At the edge of a two-sided sheet, its front folds on to its back. */
static bool is_folded(const trimesh *mesh, uint32_t a, uint32_t b) {
    vector one = triangle_area(mesh, trimesh_triangle(mesh, a));
    vector other = triangle_area(mesh, trimesh_triangle(mesh, b));
    double alike = vector_dot(one, other);
    return alike < 0 && alike < -0.99999 * vector_length(one) * vector_length(other);
}

static void find_polygons(search *search) {
    const trimesh *mesh = search->mesh;
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        search->members[i] = (member){{i, i}};
    }
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            edge edge = edge_of(mesh, &search->fans, i, corner);
            if (edge.others != 1 || edge.balance != 0 || is_folded(mesh, i, edge.other)) {
                search->is_on_boundary[edge.from] = search->is_on_boundary[edge.to] = true;
            } else {
                join(search, POLYGON, i, edge.other);
            }
        }
    }
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        member *polygon = group_of(search, POLYGON, i);
        const uint32_t *at = trimesh_triangle(mesh, i)->corners;
        for (int j = 0; j < 3; j++) {
            polygon->boundary += edge_hash(at[j], at[(j + 1) % 3]);
            polygon->has_inner_vertex |= !search->is_on_boundary[at[j]];
        }
    }
}

static int compare(const void *a, const void *b) {
    const outline *one = a;
    const outline *other = b;
    return one->boundary != other->boundary
               ? (one->boundary > other->boundary) - (one->boundary < other->boundary)
               : (one->root > other->root) - (one->root < other->root);
}

/* Of polygons with one outline, the first stays. If two face each way, the first that faces the
 * other way stays too, since both solids at a shared wall may be two-sided. */
static void mark_backs(search *search, const outline *alike, size_t count) {
    uint64_t front = search->members[alike[0].root].boundary;
    size_t backs = 0;
    for (size_t i = 0; i < count; i++) {
        backs += search->members[alike[i].root].boundary != front;
    }
    int wanted[2] = {1, backs >= 2 && count - backs >= 2};
    for (size_t i = 0; count > 1 && i < count; i++) {
        member *polygon = &search->members[alike[i].root];
        polygon->is_duplicate = true;
        polygon->is_back = wanted[polygon->boundary != front]-- <= 0;
    }
}

static void find_duplicates(search *search) {
    for (uint32_t i = 0; i < search->mesh->triangles.count; i++) {
        uint64_t boundary = search->members[i].boundary;
        if (boundary != 0 && !search->members[i].has_inner_vertex) {
            dynarray_add(&search->outlines,
                         &(outline){boundary < -boundary ? boundary : -boundary, i});
        }
    }
    outline *all = search->outlines.items;
    size_t count = search->outlines.count;
    if (count > 0) {
        qsort(all, count, sizeof *all, compare);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].boundary == all[first].boundary) {
            end++;
        }
        mark_backs(search, all + first, end - first);
    }
}

/* Joins duplicates that meet only duplicates at an edge into one sheet. If they close up with other
 * triangles, and would not without their backs, the sheet is a wall that two solids share. */
static void visit_edge(search *search, uint32_t index, int corner) {
    const uint32_t *own = trimesh_triangle(search->mesh, index)->corners;
    uint32_t from = own[corner];
    uint32_t to = own[(corner + 1) % 3];
    const uint32_t *starts = search->fans.starts;
    uint32_t hub = starts[from + 1] - starts[from] < starts[to + 1] - starts[to] ? from : to;
    int singles = 0;
    int fronts = 0;
    int balance = 0;
    uint32_t first_duplicate = index;
    for (uint32_t i = starts[hub]; i < starts[hub + 1]; i++) {
        uint32_t other = search->fans.triangles[i];
        int direction = edge_direction(trimesh_triangle(search->mesh, other), from, to);
        if (direction && group_of(search, POLYGON, other)->is_duplicate) {
            fronts += !group_of(search, POLYGON, other)->is_back;
            first_duplicate = other < first_duplicate ? other : first_duplicate;
        } else {
            singles += direction != 0;
        }
        balance += direction;
    }
    bool is_wall = singles > 0 && balance == 0 && (singles + fronts) % 2;
    if (singles == 0) {
        join(search, SHEET, index, first_duplicate);
    }
    search->members[index].is_wall |= is_wall;
}

static size_t drop(search *search) {
    trimesh *mesh = search->mesh;
    size_t count = mesh->triangles.count;
    for (uint32_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3 && group_of(search, POLYGON, i)->is_duplicate; corner++) {
            visit_edge(search, i, corner);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        group_of(search, SHEET, i)->is_wall |= search->members[i].is_wall;
    }
    mesh->triangles.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!group_of(search, POLYGON, i)->is_back || group_of(search, SHEET, i)->is_wall) {
            *trimesh_triangle(mesh, mesh->triangles.count++) = *trimesh_triangle(mesh, i);
        }
    }
    return count - mesh->triangles.count;
}

mpmrt_status trimesh_drop_back_sides(trimesh *mesh, errors *errors, size_t *dropped) {
    search search = {mesh, .outlines = DYNARRAY_OF(outline)};
    search.members = calloc(mesh->triangles.count, sizeof *search.members);
    search.is_on_boundary = calloc(mesh->vertices.count, sizeof *search.is_on_boundary);
    mpmrt_status status = fans_create(mesh, errors, &search.fans);
    status = search.members && search.is_on_boundary ? status : OUT_OF_MEMORY(errors);
    if (!status) {
        find_polygons(&search);
        find_duplicates(&search);
        *dropped = drop(&search);
        status = dynarray_check(&search.outlines, errors);
    }
    fans_free(&search.fans);
    dynarray_free(&search.outlines);
    free(search.members);
    free(search.is_on_boundary);
    return status;
}
