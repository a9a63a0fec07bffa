#include "meshes/soup.h"

#include <stdlib.h>

#include "base/random.h"

mpmrt_status soup_check(const soup *soup, errors *errors) {
    TRY(dynarray_check(&soup->vertices, errors));
    return dynarray_check(&soup->triangles, errors);
}

void soup_free(soup *soup) {
    dynarray_free(&soup->vertices);
    dynarray_free(&soup->triangles);
}

bounds soup_bounds(const soup *soup) {
    bounds box = bounds_of_nothing(soup_vertex(soup, 0).size);
    for (size_t i = 0; i < soup->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            bounds_include(&box, soup_vertex(soup, soup_triangle(soup, i)->corners[corner]));
        }
    }
    for (size_t i = 0; soup->triangles.count == 0 && i < soup->vertices.count; i++) {
        bounds_include(&box, soup_vertex(soup, i));
    }
    return box;
}

/* ---- Welding --------------------------------------------------------------------------------- */

/* A hash table of the vertices so far. Their keys have 64 bits, and so are taken to differ. */
typedef struct welder {
    struct slot {
        uint64_t key; /* 0 while free */
        uint32_t vertex;
    } * slots;
    size_t size;
    double step;
    dynarray *vertices;
} welder;

static uint64_t key_of(const welder *welder, vector vertex) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        key = random_mix(key, (uint64_t)llround(vertex.at[axis] / welder->step));
    }
    return key | 1;
}

static uint32_t place(welder *welder, uint64_t key, vector vertex) {
    size_t i = (key >> 1) % welder->size;
    while (welder->slots[i].key && welder->slots[i].key != key) {
        i = (i + 1) % welder->size;
    }
    if (!welder->slots[i].key) {
        welder->slots[i] = (struct slot){key, (uint32_t)welder->vertices->count};
        dynarray_add(welder->vertices, &vertex);
    }
    return welder->slots[i].vertex;
}

static void weld_triangle(welder *welder, const soup *from, triangle own, dynarray *triangles) {
    uint64_t keys[3];
    for (int i = 0; i < 3; i++) {
        keys[i] = key_of(welder, soup_vertex(from, own.corners[i]));
    }
    if (keys[0] == keys[1] || keys[1] == keys[2] || keys[2] == keys[0]) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        own.corners[i] = place(welder, keys[i], soup_vertex(from, own.corners[i]));
    }
    dynarray_add(triangles, &own);
}

mpmrt_status soup_weld(const soup *from, double step, errors *errors, soup *welded) {
    *welded = soup_empty();
    size_t size = 2 * from->vertices.count + 1;
    welder welder = {calloc(size, sizeof(struct slot)), size, step, &welded->vertices};
    if (!welder.slots) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < from->triangles.count; i++) {
        weld_triangle(&welder, from, *soup_triangle(from, i), &welded->triangles);
    }
    for (size_t i = 0; from->triangles.count == 0 && i < from->vertices.count; i++) {
        place(&welder, key_of(&welder, soup_vertex(from, i)), soup_vertex(from, i));
    }
    free(welder.slots);
    return soup_check(welded, errors);
}

/* ---- Neighbours ------------------------------------------------------------------------------ */

mpmrt_status fans_create(const soup *soup, errors *errors, fans *fans) {
    size_t count = soup->triangles.count;
    uint32_t *starts = fans->starts = calloc(soup->vertices.count + 2, sizeof *starts);
    fans->triangles = calloc(3 * count + 1, sizeof *fans->triangles);
    if (!starts || !fans->triangles) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        starts[soup_triangle(soup, i / 3)->corners[i % 3] + 2]++;
    }
    for (size_t i = 2; i < soup->vertices.count + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < 3 * count; i++) { /* which moves each start into its place */
        fans->triangles[starts[soup_triangle(soup, i / 3)->corners[i % 3] + 1]++] =
            (uint32_t)(i / 3);
    }
    return MPMRT_OK;
}

void fans_free(fans *fans) {
    free(fans->starts);
    free(fans->triangles);
}

edge edge_of(const soup *soup, const fans *fans, uint32_t index, int corner) {
    const uint32_t *own = soup_triangle(soup, index)->corners;
    edge edge = {own[corner], own[(corner + 1) % 3]};
    const uint32_t *from = fans->starts + edge.from;
    const uint32_t *to = fans->starts + edge.to;
    const uint32_t *smaller = from[1] - from[0] < to[1] - to[0] ? from : to;
    for (uint32_t i = smaller[0]; i < smaller[1]; i++) {
        int runs = triangle_runs(soup_triangle(soup, fans->triangles[i]), edge.from, edge.to);
        edge.balance += runs;
        if (runs && fans->triangles[i] != index) {
            edge.others++;
            edge.other = fans->triangles[i];
        }
    }
    return edge;
}
