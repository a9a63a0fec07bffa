/* A part is all that is joined by edges with just two triangles. Its triangles follow the larger
 * share of its area. A part that encloses a volume then faces outward, unless it lies within
 * another and faces the other way, as the wall of a cavity does. */
#include "meshes/orient.h"

#include <stdlib.h>

#include "base/random.h"

enum { MOST_COMPARED = 4096 }; /* parts, each with each */

typedef struct part {
    size_t first, end; /* in the order of the search */
    bounds box;
    double area, volume, rim; /* the last is the length of its loose edges */
    bool is_closed;
    bool turns;
    uint32_t layer;
} part;

typedef struct search {
    soup *soup;
    fans fans;
    uint32_t *order;
    size_t found;
    enum { UNSEEN, KEPT, TURNED } * states;
    dynarray parts;
} search;

static void turn(search *search, uint32_t index) {
    uint32_t *corners = soup_triangle(search->soup, index)->corners;
    uint32_t last = corners[2];
    corners[2] = corners[1];
    corners[1] = last;
    search->states[index] = search->states[index] == TURNED ? KEPT : TURNED;
}

static void turn_part(search *search, part *part) {
    for (size_t i = part->first; i < part->end; i++) {
        turn(search, search->order[i]);
    }
    part->volume = -part->volume;
}

static void meet(search *search, uint32_t index) {
    search->states[index] = KEPT;
    search->order[search->found++] = index;
}

/* Gives a sum to which an edge and its reverse add nothing. */
static uint64_t visit_edges(search *search, uint32_t index, part *part) {
    uint64_t sum = 0;
    for (int corner = 0; corner < 3; corner++) {
        edge edge = edge_of(search->soup, &search->fans, index, corner);
        vector from = soup_vertex(search->soup, edge.from);
        bounds_include(&part->box, from);
        sum += random_mix(edge.from, edge.to) - random_mix(edge.to, edge.from);
        if (edge.others != 1) {
            part->rim += vector_length(vector_subtract(from, soup_vertex(search->soup, edge.to)));
        } else if (search->states[edge.other] == UNSEEN) {
            meet(search, edge.other);
            if (edge.balance != 0) {
                turn(search, edge.other);
            }
        }
    }
    return sum;
}

static void find_part(search *search, uint32_t seed) {
    part part = {search->found, .box = bounds_of_nothing(3)};
    vector net = {.size = 3};
    double turned_area = 0;
    uint64_t loose = 0;
    meet(search, seed);
    for (part.end = part.first; part.end < search->found; part.end++) {
        uint32_t index = search->order[part.end];
        vector area = soup_area(search->soup, soup_triangle(search->soup, index));
        loose += visit_edges(search, index, &part);
        net = vector_add_scaled(net, 1, area);
        part.area += vector_length(area);
        part.volume += soup_volume(search->soup, soup_triangle(search->soup, index));
        turned_area += search->states[index] == TURNED ? vector_length(area) : 0;
    }
    part.is_closed = loose == 0;
    part.volume -= vector_dot(net, bounds_middle(part.box)) / 3; /* as seen from its middle */
    if (2 * turned_area > part.area) {
        turn_part(search, &part);
    }
    dynarray_add(&search->parts, &part);
}

/* ---- Among parts ----------------------------------------------------------------------------- */

/* Whether its holes can be at most a tenth of its area, by the isoperimetric inequality. */
static bool encloses(const part *part) {
    return part->is_closed || part->rim * part->rim / (4 * M_PI) < 0.1 * part->area;
}

static bool is_within(const part *inner, const part *outer) {
    return fabs(inner->volume) < fabs(outer->volume) &&
           vector_largest(vector_subtract(outer->box.min, inner->box.min)) < 0 &&
           vector_largest(vector_subtract(inner->box.max, outer->box.max)) < 0;
}

/* Of the parts around one, the largest if `sense` is 1 and the smallest if it is -1; or NULL. */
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

static void face_outward(search *search) {
    part *parts = search->parts.items;
    size_t count = search->parts.count;
    double volume = 0;
    for (size_t i = 0; i < search->soup->triangles.count; i++) {
        volume += soup_volume(search->soup, soup_triangle(search->soup, i));
    }
    for (size_t i = 0; i < count; i++) {
        const part *outer = count > MOST_COMPARED ? NULL : find_outer(&search->parts, &parts[i], 1);
        const part *leader = outer ? outer : &parts[i];
        bool decides = encloses(leader) && count <= MOST_COMPARED;
        parts[i].turns = (decides ? leader->volume : volume) < 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (parts[i].turns) {
            turn_part(search, &parts[i]);
        }
    }
}

static bool is_own_solid(const part *part) {
    return part->is_closed && part->volume > 0;
}

/* Open parts may close each other, so they all stay in the first layer. */
static uint32_t first_free_layer(const dynarray *all, size_t index) {
    const part *parts = all->items;
    uint32_t taken = 0;
    for (size_t i = 0; i < all->count; i++) {
        bool is_placed = parts[i].is_closed ? i < index && is_own_solid(&parts[i]) : true;
        if (is_placed && !bounds_are_empty(bounds_overlap(parts[i].box, parts[index].box))) {
            taken |= 1U << parts[i].layer;
        }
    }
    return (uint32_t)__builtin_ctz(~taken | 1U << (MOST_LAYERS - 1));
}

static void assign_layers(search *search, orientation *result) {
    part *parts = search->parts.items;
    result->is_plain = true;
    for (size_t i = 0; i < search->parts.count; i++) {
        parts[i].layer = is_own_solid(&parts[i]) ? first_free_layer(&search->parts, i) : 0;
        result->is_plain &= parts[i].is_closed && parts[i].layer == 0;
        result->layers = parts[i].layer < result->layers ? result->layers : parts[i].layer + 1;
    }
    for (size_t i = 0; i < search->parts.count; i++) {
        const part *outer = parts[i].is_closed && !is_own_solid(&parts[i])
                                ? find_outer(&search->parts, &parts[i], -1)
                                : NULL;
        for (size_t j = parts[i].first; j < parts[i].end; j++) {
            soup_triangle(search->soup, search->order[j])->layer =
                (outer ? outer : &parts[i])->layer;
        }
    }
}

static mpmrt_status orient(search *search, errors *errors, orientation *result) {
    size_t count = search->soup->triangles.count;
    TRY(fans_create(search->soup, errors, &search->fans));
    for (uint32_t i = 0; i < count; i++) {
        if (search->states[i] == UNSEEN) {
            find_part(search, i);
        }
    }
    TRY(dynarray_check(&search->parts, errors));
    face_outward(search);
    *result = (orientation){.layers = 1};
    if (search->parts.count <= MOST_COMPARED) {
        assign_layers(search, result);
    }
    for (size_t i = 0; i < count; i++) {
        result->turned += search->states[i] == TURNED;
    }
    return MPMRT_OK;
}

mpmrt_status soup_orient(soup *soup, errors *errors, orientation *result) {
    search search = {soup, .parts = DYNARRAY_OF(part)};
    search.order = calloc(soup->triangles.count, sizeof *search.order);
    search.states = calloc(soup->triangles.count, sizeof *search.states);
    mpmrt_status status =
        search.order && search.states ? orient(&search, errors, result) : OUT_OF_MEMORY(errors);
    fans_free(&search.fans);
    dynarray_free(&search.parts);
    free(search.order);
    free(search.states);
    return status;
}
