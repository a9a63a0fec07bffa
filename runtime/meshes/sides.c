/* The two sides of a face may be cut into different triangles, so they are compared as polygons:
 * sets of triangles that are joined by edges with no third, and that have no vertex inside. Two
 * polygons are twins if they have one rim, in either direction. */
#include "meshes/sides.h"

#include <stdlib.h>

#include "base/random.h"

/* A triangle's place in two union-find forests, of polygons and of sheets of twins. A group's first
 * triangle is its root, and holds the other members for the whole group. */
typedef struct member {
    uint32_t leaders[2];
    uint64_t rim; /* a sum to which an edge and its reverse add nothing */
    bool has_inner_vertex, has_twin, is_back, is_wall;
} member;

enum { POLYGON, SHEET };

typedef struct outline {
    uint64_t rim; /* the same for either direction */
    uint32_t leader;
} outline;

typedef struct search {
    soup *soup;
    fans fans;
    member *members;
    bool *is_on_rim; /* of each vertex */
    dynarray outlines;
} search;

static member *group_of(const search *search, int kind, uint32_t index) {
    member *all = search->members;
    while (all[index].leaders[kind] != index) {
        index = all[index].leaders[kind] = all[all[index].leaders[kind]].leaders[kind];
    }
    return &all[index];
}

static void join(const search *search, int kind, uint32_t a, uint32_t b) {
    uint32_t *one = &group_of(search, kind, a)->leaders[kind];
    uint32_t *other = &group_of(search, kind, b)->leaders[kind];
    *one = *other = *one < *other ? *one : *other;
}

/* At the edge of a two-sided sheet, its front folds on to its back. */
static bool is_folded(const soup *soup, uint32_t a, uint32_t b) {
    vector one = soup_area(soup, soup_triangle(soup, a));
    vector other = soup_area(soup, soup_triangle(soup, b));
    double alike = vector_dot(one, other);
    return alike < 0 && alike < -0.99999 * vector_length(one) * vector_length(other);
}

static void find_polygons(search *search) {
    const soup *soup = search->soup;
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        search->members[i] = (member){{i, i}};
    }
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            edge edge = edge_of(soup, &search->fans, i, corner);
            if (edge.others != 1 || edge.balance != 0 || is_folded(soup, i, edge.other)) {
                search->is_on_rim[edge.from] = search->is_on_rim[edge.to] = true;
            } else {
                join(search, POLYGON, i, edge.other);
            }
        }
    }
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        member *polygon = group_of(search, POLYGON, i);
        const uint32_t *at = soup_triangle(soup, i)->corners;
        for (int j = 0; j < 3; j++) {
            polygon->rim += random_mix(at[j], at[(j + 1) % 3]) - random_mix(at[(j + 1) % 3], at[j]);
            polygon->has_inner_vertex |= !search->is_on_rim[at[j]];
        }
    }
}

static int compare(const void *a, const void *b) {
    const outline *one = a;
    const outline *other = b;
    return one->rim != other->rim ? (one->rim > other->rim) - (one->rim < other->rim)
                                  : (one->leader > other->leader) - (one->leader < other->leader);
}

/* Of polygons with one outline, the first stays. If two face each way, so does the first that
 * faces the other way, since both solids at a wall may have two sides. */
static void pair_up(search *search, const outline *alike, size_t count) {
    uint64_t front = search->members[alike[0].leader].rim;
    size_t backs = 0;
    for (size_t i = 0; i < count; i++) {
        backs += search->members[alike[i].leader].rim != front;
    }
    int wanted[2] = {1, backs >= 2 && count - backs >= 2};
    for (size_t i = 0; count > 1 && i < count; i++) {
        member *polygon = &search->members[alike[i].leader];
        polygon->has_twin = true;
        polygon->is_back = wanted[polygon->rim != front]-- <= 0;
    }
}

static void find_twins(search *search) {
    for (uint32_t i = 0; i < search->soup->triangles.count; i++) {
        uint64_t rim = search->members[i].rim;
        if (rim != 0 && !search->members[i].has_inner_vertex) {
            dynarray_add(&search->outlines, &(outline){rim < -rim ? rim : -rim, i});
        }
    }
    outline *all = search->outlines.items;
    size_t count = search->outlines.count;
    if (count > 0) {
        qsort(all, count, sizeof *all, compare);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].rim == all[first].rim) {
            end++;
        }
        pair_up(search, all + first, end - first);
    }
}

/* Twins that meet only twins at an edge are one sheet. Where they and other triangles close up, and
 * would not without the backs, the sheet is a wall that two solids share. */
static void visit_edge(search *search, uint32_t index, int corner) {
    const uint32_t *own = soup_triangle(search->soup, index)->corners;
    uint32_t from = own[corner];
    uint32_t to = own[(corner + 1) % 3];
    const uint32_t *starts = search->fans.starts;
    uint32_t hub = starts[from + 1] - starts[from] < starts[to + 1] - starts[to] ? from : to;
    int singles = 0;
    int fronts = 0;
    int balance = 0;
    uint32_t first_twin = index;
    for (uint32_t i = starts[hub]; i < starts[hub + 1]; i++) {
        uint32_t other = search->fans.triangles[i];
        int runs = triangle_runs(soup_triangle(search->soup, other), from, to);
        if (runs && group_of(search, POLYGON, other)->has_twin) {
            fronts += !group_of(search, POLYGON, other)->is_back;
            first_twin = other < first_twin ? other : first_twin;
        } else {
            singles += runs != 0;
        }
        balance += runs;
    }
    bool is_wall = singles > 0 && balance == 0 && (singles + fronts) % 2;
    if (singles == 0) {
        join(search, SHEET, index, first_twin);
    }
    search->members[index].is_wall |= is_wall;
}

static size_t drop(search *search) {
    soup *soup = search->soup;
    size_t count = soup->triangles.count;
    for (uint32_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3 && group_of(search, POLYGON, i)->has_twin; corner++) {
            visit_edge(search, i, corner);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        group_of(search, SHEET, i)->is_wall |= search->members[i].is_wall;
    }
    soup->triangles.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!group_of(search, POLYGON, i)->is_back || group_of(search, SHEET, i)->is_wall) {
            *soup_triangle(soup, soup->triangles.count++) = *soup_triangle(soup, i);
        }
    }
    return count - soup->triangles.count;
}

mpmrt_status soup_drop_back_sides(soup *soup, errors *errors, size_t *dropped) {
    search search = {soup, .outlines = DYNARRAY_OF(outline)};
    search.members = calloc(soup->triangles.count, sizeof *search.members);
    search.is_on_rim = calloc(soup->vertices.count, sizeof *search.is_on_rim);
    mpmrt_status status = fans_create(soup, errors, &search.fans);
    status = search.members && search.is_on_rim ? status : OUT_OF_MEMORY(errors);
    if (!status) {
        find_polygons(&search);
        find_twins(&search);
        *dropped = drop(&search);
        status = dynarray_check(&search.outlines, errors);
    }
    fans_free(&search.fans);
    dynarray_free(&search.outlines);
    free(search.members);
    free(search.is_on_rim);
    return status;
}
