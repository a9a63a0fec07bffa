#include "meshes/trimesh.h"

#include <stdlib.h>

mpmrt_status soup_check(const soup *mesh, errors *errors) {
    TRY(dynarray_check(&mesh->vertices, errors));
    return dynarray_check(&mesh->triangles, errors);
}

void soup_free(soup *mesh) {
    dynarray_free(&mesh->vertices);
    dynarray_free(&mesh->triangles);
}

bounds trimesh_bounds(const soup *mesh) {
    bounds box = bounds_of_nothing(soup_vertex(mesh, 0).size);
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            bounds_include(&box, soup_vertex(mesh, soup_triangle(mesh, i)->corners[corner]));
        }
    }
    for (size_t i = 0; mesh->triangles.count == 0 && i < mesh->vertices.count; i++) {
        bounds_include(&box, soup_vertex(mesh, i));
    }
    return box;
}

double trimesh_area(const soup *mesh) {
    double area = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        area += vector_length(triangle_area(mesh, soup_triangle(mesh, i)));
    }
    return area;
}

double trimesh_volume(const soup *mesh) {
    double volume = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        volume += triangle_volume(mesh, soup_triangle(mesh, i));
    }
    return volume;
}

/* ---- Welding --------------------------------------------------------------------------------- */

/* A hash table of the vertices so far. Their keys have 64 bits, so collisions are ignored. */
typedef struct welder {
    struct slot {
        uint64_t key; /* 0 in a free slot */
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

static uint32_t find_or_add(welder *welder, uint64_t key, vector vertex) {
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

static void weld_triangle(welder *welder, const soup *from, triangle face, dynarray *triangles) {
    uint64_t keys[3];
    for (int i = 0; i < 3; i++) {
        keys[i] = key_of(welder, soup_vertex(from, face.corners[i]));
    }
    if (keys[0] == keys[1] || keys[1] == keys[2] || keys[2] == keys[0]) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        face.corners[i] = find_or_add(welder, keys[i], soup_vertex(from, face.corners[i]));
    }
    dynarray_add(triangles, &face);
}

mpmrt_status trimesh_weld(const soup *from, double step, errors *errors, soup *welded) {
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
        find_or_add(&welder, key_of(&welder, soup_vertex(from, i)), soup_vertex(from, i));
    }
    free(welder.slots);
    return soup_check(welded, errors);
}

/* ---- Neighbours ------------------------------------------------------------------------------ */

mpmrt_status fans_create(const soup *mesh, errors *errors, fans *fans) {
    size_t count = mesh->triangles.count;
    uint32_t *starts = fans->starts = calloc(mesh->vertices.count + 2, sizeof *starts);
    fans->triangles = calloc(3 * count + 1, sizeof *fans->triangles);
    if (!starts || !fans->triangles) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        starts[soup_triangle(mesh, i / 3)->corners[i % 3] + 2]++;
    }
    for (size_t i = 2; i < mesh->vertices.count + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < 3 * count; i++) { /* this also shifts each start into its place */
        fans->triangles[starts[soup_triangle(mesh, i / 3)->corners[i % 3] + 1]++] =
            (uint32_t)(i / 3);
    }
    return MPMRT_OK;
}

void fans_free(fans *fans) {
    free(fans->starts);
    free(fans->triangles);
}

edge edge_of(const soup *mesh, const fans *fans, uint32_t index, int corner) {
    const uint32_t *face = soup_triangle(mesh, index)->corners;
    edge edge = {face[corner], face[(corner + 1) % 3]};
    const uint32_t *from = fans->starts + edge.from;
    const uint32_t *to = fans->starts + edge.to;
    const uint32_t *smaller = from[1] - from[0] < to[1] - to[0] ? from : to;
    for (uint32_t i = smaller[0]; i < smaller[1]; i++) {
        int direction = edge_direction(soup_triangle(mesh, fans->triangles[i]), edge.from, edge.to);
        edge.balance += direction;
        if (direction && fans->triangles[i] != index) {
            edge.others++;
            edge.other = fans->triangles[i];
        }
    }
    return edge;
}
