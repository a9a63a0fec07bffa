#include "meshes/outline.h"

#include <stdlib.h>

#include "gpu/quad.h"

static double distance_from_chord(const chain *chain, const double *point) {
    const double *from = chain[0].start;
    const double chord[2] = {chain[1].start[0] - from[0], chain[1].start[1] - from[1]};
    double x = point[0] - from[0];
    double y = point[1] - from[1];
    double along = x * chord[0] + y * chord[1];
    double whole = chord[0] * chord[0] + chord[1] * chord[1];
    along = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    x -= along * chord[0];
    y -= along * chord[1];
    return sqrt(x * x + y * y);
}

/* ---- Building -------------------------------------------------------------------------------- */

static void fill_level(outline *outline, int level, const vector *corners, size_t count) {
    chain *chains = outline->chains + outline->firsts[level];
    for (size_t i = 0; i < outline->firsts[level + 1] - outline->firsts[level]; i++) {
        const double *start = corners[i << 2 * level < count ? i << 2 * level : 0].at;
        chains[i] = (chain){{start[0], start[1]}};
    }
    for (size_t i = 0; level > 0 && i < count; i++) {
        chain *own = &chains[i >> 2 * level];
        own->swerve = fmax(own->swerve, distance_from_chord(own, corners[i].at));
    }
}

mpmrt_status outline_create(const vector *corners, size_t count, errors *errors, outline *outline) {
    *outline = (struct outline){0};
    for (size_t groups = count; groups > 1; outline->levels++) {
        groups = (groups + 3) / 4;
        outline->firsts[outline->levels + 1] = outline->firsts[outline->levels] + 4 * groups + 1;
    }
    outline->chains = calloc(outline->firsts[outline->levels] + 1, sizeof(chain));
    if (!outline->chains) {
        return OUT_OF_MEMORY(errors);
    }
    for (int level = 0; level < outline->levels; level++) {
        fill_level(outline, level, corners, count);
    }
    return MPMRT_OK;
}

void outline_free(outline *outline) {
    free(outline->chains);
    outline->chains = NULL;
}

/* A chain that is straight to within `detail` counts as an edge. The others' swerves are padded, so
 * that an edge always wins against a chain that holds it. */
mpmrt_status outline_encode(const outline *outline, double band, double detail, errors *errors,
                            dynarray *quads) {
    quad header = quad_with_word((vector){{band}}, (size_t)outline->levels - 1);
    dynarray_add(quads, &header);
    for (int level = 0; level < outline->levels; level++) {
        size_t first = 1 + (size_t)outline->levels + outline->firsts[level];
        dynarray_add(quads, &(quad){.words = {(uint32_t)first}});
    }
    for (size_t i = 0; i < outline->firsts[outline->levels]; i++) {
        const chain *own = &outline->chains[i];
        double swerve = own->swerve > detail ? 1.01 * own->swerve + 1e-6 : 0;
        quad numbers = quad_of((vector){{own->start[0], own->start[1], swerve}}, 0);
        dynarray_add(quads, &numbers);
    }
    return dynarray_check(quads, errors);
}

/* ---- Searching ------------------------------------------------------------------------------- */

typedef struct search {
    const outline *outline;
    const double *point;
    double least; /* the distance of the nearest edge so far */
    int winding;
} search;

/* What a chord adds to the winding number, by crossing the ray from the point along x. */
static int crossing_of(const chain *chain, const double *point) {
    const double *from = chain[0].start;
    const double *to = chain[1].start;
    int rise = (to[1] > point[1]) - (from[1] > point[1]);
    double turn =
        (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
    return rise * turn > 0 ? rise : 0;
}

/* Visits four chains, nearest first. One that stays clear of the point winds about it as its chord
 * does. */
// NOLINTNEXTLINE(misc-no-recursion): each call is a level lower
static void visit_chains(search *search, int level, size_t first) {
    const chain *chains = search->outline->chains + search->outline->firsts[level] + first;
    double gaps[4];
    for (int n = 0; n < 4; n++) {
        gaps[n] = distance_from_chord(&chains[n], search->point) - chains[n].swerve;
    }
    for (int visited = 0; visited < 4; visited++) {
        int best = 0;
        for (int n = 1; n < 4; n++) {
            best = gaps[n] < gaps[best] ? n : best;
        }
        if (chains[best].swerve > 0 && gaps[best] <= search->least) {
            visit_chains(search, level - 1, 4 * (first + (size_t)best));
        } else {
            search->least = gaps[best] < search->least ? gaps[best] : search->least;
            search->winding += crossing_of(&chains[best], search->point);
        }
        gaps[best] = INFINITY;
    }
}

double outline_distance(const outline *outline, vector point) {
    search search = {outline, point.at, INFINITY};
    visit_chains(&search, outline->levels - 1, 0);
    return search.winding ? -search.least : search.least;
}
