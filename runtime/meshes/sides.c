/* The two sides of a face may be triangulated differently, so they are compared as polygons: sets
 * of triangles that are joined by manifold edges and have no inner vertex. Two polygons are
 * duplicates if they have the same boundary, in either direction. */
#include "meshes/repair.h"

#include <stdlib.h>

/* A triangle's marks. The root of a polygon, or of a sheet of duplicates, holds its group's. */
typedef struct member {
    uint64_t boundary; /* the sum of the edges' hashes, in which inner edges cancel */
    bool has_inner_vertex, is_duplicate, is_back, is_wall;
} member;

typedef struct outline {
    uint64_t boundary; /* the same for either direction */
    uint32_t root;
} outline;

typedef struct search {
    trimesh *mesh;
    fans fans;
    member *members;
    uint32_t *polygons, *sheets; /* union-find forests of the triangles */
} search;

static member *polygon_of(const search *search, uint32_t index) {
    return &search->members[root_of(search->polygons, index)];
}

/* At the edge of a two-sided sheet, its front folds on to its back. */
static bool is_folded(const trimesh *mesh, uint32_t a, uint32_t b) {
    vector one = triangle_area(mesh, trimesh_triangle(mesh, a));
    vector other = triangle_area(mesh, trimesh_triangle(mesh, b));
    double alike = vector_dot(one, other);
    return alike < 0 && alike < -0.99999 * vector_length(one) * vector_length(other);
}

static void find_polygons(search *search, bool *is_on_boundary) {
    const trimesh *mesh = search->mesh;
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            edge edge = edge_of(mesh, &search->fans, i, corner);
            if (edge.others != 1 || edge.balance != 0 || is_folded(mesh, i, edge.other)) {
                is_on_boundary[edge.from] = is_on_boundary[edge.to] = true;
            } else {
                join_sets(search->polygons, i, edge.other);
            }
        }
    }
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        member *polygon = polygon_of(search, i);
        const uint32_t *at = trimesh_triangle(mesh, i)->corners;
        for (int j = 0; j < 3; j++) {
            polygon->boundary += edge_hash(at[j], at[(j + 1) % 3]);
            polygon->has_inner_vertex |= !is_on_boundary[at[j]];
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

static void find_duplicates(search *search, outline *all) {
    size_t count = 0;
    for (uint32_t i = 0; i < search->mesh->triangles.count; i++) {
        uint64_t boundary = search->members[i].boundary;
        if (boundary != 0 && !search->members[i].has_inner_vertex) {
            all[count++] = (outline){boundary < -boundary ? boundary : -boundary, i};
        }
    }
    qsort(all, count, sizeof *all, compare);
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
        if (direction && polygon_of(search, other)->is_duplicate) {
            fronts += !polygon_of(search, other)->is_back;
            first_duplicate = other < first_duplicate ? other : first_duplicate;
        } else {
            singles += direction != 0;
        }
        balance += direction;
    }
    if (singles == 0) {
        join_sets(search->sheets, index, first_duplicate);
    }
    search->members[index].is_wall |= singles > 0 && balance == 0 && (singles + fronts) % 2;
}

static size_t drop(search *search) {
    trimesh *mesh = search->mesh;
    size_t count = mesh->triangles.count;
    for (uint32_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3 && polygon_of(search, i)->is_duplicate; corner++) {
            visit_edge(search, i, corner);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        search->members[root_of(search->sheets, i)].is_wall |= search->members[i].is_wall;
    }
    mesh->triangles.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!polygon_of(search, i)->is_back ||
            search->members[root_of(search->sheets, i)].is_wall) {
            *trimesh_triangle(mesh, mesh->triangles.count++) = *trimesh_triangle(mesh, i);
        }
    }
    return count - mesh->triangles.count;
}

mpmrt_status trimesh_drop_back_sides(trimesh *mesh, errors *errors, size_t *dropped) {
    size_t count = mesh->triangles.count;
    SCRATCH(member, members, count, errors);
    SCRATCH(uint32_t, links, 2 * count, errors);
    SCRATCH(outline, outlines, count, errors);
    SCRATCH(bool, is_on_boundary, mesh->vertices.count, errors);
    SCOPED(fans_free) fans fans = {0};
    TRY(fans_create(mesh, errors, &fans));
    search search = {mesh, fans, members, links, links + count};
    find_polygons(&search, is_on_boundary);
    find_duplicates(&search, outlines);
    *dropped = drop(&search);
    return MPMRT_OK;
}
