/* A part is a set of triangles joined by manifold edges. Its triangles take the orientation that
 * most of its area has. A part that encloses a volume then faces outward, unless it lies within
 * another and faces the other way, as the wall of a cavity does. */
#include "meshes/repair.h"

/* Comparing parts takes quadratic time, so it is skipped if there are more. */
enum { MOST_COMPARED = 4096, MOST_LAYERS = 4 };

typedef struct part {
    size_t first, end; /* its triangles in `order` */
    bounds box;
    double area, volume, boundary_length;
    bool is_closed;
    bool must_flip;
    uint32_t layer;
} part;

typedef enum state { UNSEEN, KEPT, FLIPPED } state;

typedef struct search {
    trimesh *mesh;
    fans fans;
    uint32_t *order;
    state *states;
    size_t found;
} search;

static void flip(search *search, uint32_t index) {
    uint32_t *corners = trimesh_triangle(search->mesh, index)->corners;
    uint32_t last = corners[2];
    corners[2] = corners[1];
    corners[1] = last;
    search->states[index] = search->states[index] == FLIPPED ? KEPT : FLIPPED;
}

static void flip_part(search *search, part *part) {
    for (size_t i = part->first; i < part->end; i++) {
        flip(search, search->order[i]);
    }
    part->volume = -part->volume;
}

static void enqueue(search *search, uint32_t index) {
    search->states[index] = KEPT;
    search->order[search->found++] = index;
}

/* Queues the triangle's unseen neighbours, flipped to agree with it. Returns the sum of its edges'
 * hashes. */
static uint64_t visit_edges(search *search, uint32_t index, part *part) {
    uint64_t sum = 0;
    for (int corner = 0; corner < 3; corner++) {
        edge edge = edge_of(search->mesh, &search->fans, index, corner);
        vector from = trimesh_vertex(search->mesh, edge.from);
        bounds_include(&part->box, from);
        sum += edge_hash(edge.from, edge.to);
        if (edge.others != 1) {
            part->boundary_length +=
                vector_length(vector_subtract(from, trimesh_vertex(search->mesh, edge.to)));
        } else if (search->states[edge.other] == UNSEEN) {
            enqueue(search, edge.other);
            if (edge.balance != 0) {
                flip(search, edge.other);
            }
        }
    }
    return sum;
}

static part find_part(search *search, uint32_t seed) {
    part part = {search->found, .box = bounds_of_nothing(3)};
    vector net = {.size = 3};
    double flipped_area = 0;
    uint64_t edge_sum = 0;
    enqueue(search, seed);
    for (part.end = part.first; part.end < search->found; part.end++) {
        uint32_t index = search->order[part.end];
        const triangle *face = trimesh_triangle(search->mesh, index);
        vector area = triangle_area(search->mesh, face);
        edge_sum += visit_edges(search, index, &part);
        net = vector_add_scaled(net, 1, area);
        part.area += vector_length(area);
        part.volume += vector_dot(trimesh_vertex(search->mesh, face->corners[0]), area) / 3;
        flipped_area += search->states[index] == FLIPPED ? vector_length(area) : 0;
    }
    part.is_closed = edge_sum == 0;
    part.volume -= vector_dot(net, bounds_middle(part.box)) / 3; /* about its own middle */
    if (2 * flipped_area > part.area) {
        flip_part(search, &part);
    }
    return part;
}

/* ---- Among parts ----------------------------------------------------------------------------- */

/* Whether a part's holes are at most a tenth of its area, by the isoperimetric inequality. */
static bool encloses(const part *part) {
    return part->is_closed ||
           part->boundary_length * part->boundary_length / (4 * M_PI) < 0.1 * part->area;
}

static bool is_within(const part *inner, const part *outer) {
    return fabs(inner->volume) < fabs(outer->volume) &&
           vector_largest(vector_subtract(outer->box.min, inner->box.min)) < 0 &&
           vector_largest(vector_subtract(inner->box.max, outer->box.max)) < 0;
}

/* Returns the largest part around `inner` if `sense` is 1, or the smallest if it is -1; or NULL. */
static const part *find_outer(const dynarray *parts, const part *inner, double sense) {
    const part *found = NULL;
    for (size_t i = 0; i < parts->count; i++) {
        const part *outer = (const part *)parts->items + i;
        if (is_within(inner, outer) &&
            (!found || sense * (fabs(outer->volume) - fabs(found->volume)) > 0)) {
            found = outer;
        }
    }
    return found;
}

static void face_outward(search *search, const dynarray *all) {
    part *parts = all->items;
    size_t count = all->count;
    double volume = trimesh_volume(search->mesh, (vector){0});
    for (size_t i = 0; i < count; i++) {
        const part *outer = count > MOST_COMPARED ? NULL : find_outer(all, &parts[i], 1);
        const part *outermost = outer ? outer : &parts[i];
        bool decides = encloses(outermost) && count <= MOST_COMPARED;
        parts[i].must_flip = (decides ? outermost->volume : volume) < 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (parts[i].must_flip) {
            flip_part(search, &parts[i]);
        }
    }
}

static bool is_solid(const part *part) {
    return part->is_closed && part->volume > 0;
}

/* Open parts may close each other, so they all stay in the first layer. */
static uint32_t first_free_layer(const dynarray *all, size_t index) {
    const part *parts = all->items;
    uint32_t taken = 0;
    for (size_t i = 0; i < all->count; i++) {
        bool is_placed = parts[i].is_closed ? i < index && is_solid(&parts[i]) : true;
        if (is_placed && !bounds_are_empty(bounds_overlap(parts[i].box, parts[index].box))) {
            taken |= 1U << parts[i].layer;
        }
    }
    return (uint32_t)__builtin_ctz(~taken | 1U << (MOST_LAYERS - 1));
}

static void assign_layers(search *search, const dynarray *all, orientation *result) {
    part *parts = all->items;
    result->is_plain = true;
    for (size_t i = 0; i < all->count; i++) {
        parts[i].layer = is_solid(&parts[i]) ? first_free_layer(all, i) : 0;
        result->is_plain &= parts[i].is_closed && parts[i].layer == 0;
    }
    for (size_t i = 0; i < all->count; i++) {
        const part *outer =
            parts[i].is_closed && !is_solid(&parts[i]) ? find_outer(all, &parts[i], -1) : NULL;
        for (size_t j = parts[i].first; j < parts[i].end; j++) {
            trimesh_triangle(search->mesh, search->order[j])->layer =
                (outer ? outer : &parts[i])->layer;
        }
    }
}

mpmrt_status trimesh_orient(trimesh *mesh, errors *errors, orientation *result) {
    size_t count = mesh->triangles.count;
    SCRATCH(uint32_t, order, count, errors);
    SCRATCH(state, states, count, errors);
    SCOPED(dynarray_free) dynarray parts = DYNARRAY_OF(part);
    SCOPED(fans_free) fans fans = {0};
    TRY(fans_create(mesh, errors, &fans));
    search search = {mesh, fans, order, states};
    for (uint32_t i = 0; i < count; i++) {
        if (states[i] == UNSEEN) {
            part found = find_part(&search, i);
            dynarray_add(&parts, &found);
        }
    }
    TRY(dynarray_check(&parts, errors));
    face_outward(&search, &parts);
    *result = (orientation){0};
    if (parts.count <= MOST_COMPARED) {
        assign_layers(&search, &parts, result);
    }
    for (size_t i = 0; i < count; i++) {
        result->flipped += states[i] == FLIPPED;
    }
    return MPMRT_OK;
}
