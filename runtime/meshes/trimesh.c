#include "meshes/trimesh.h"

#include <stdlib.h>

mpmrt_status trimesh_check(const trimesh *mesh, errors *errors) {
    TRY(dynarray_check(&mesh->vertices, errors));
    return dynarray_check(&mesh->triangles, errors);
}

void trimesh_free(trimesh *mesh) {
    dynarray_free(&mesh->vertices);
    dynarray_free(&mesh->triangles);
}

bounds trimesh_bounds(const trimesh *mesh) {
    bounds box = bounds_of_nothing(trimesh_vertex(mesh, 0).size);
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            bounds_include(&box, trimesh_vertex(mesh, trimesh_triangle(mesh, i)->corners[corner]));
        }
    }
    for (size_t i = 0; mesh->triangles.count == 0 && i < mesh->vertices.count; i++) {
        bounds_include(&box, trimesh_vertex(mesh, i));
    }
    return box;
}

double trimesh_area(const trimesh *mesh) {
    double area = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        area += vector_length(triangle_area(mesh, trimesh_triangle(mesh, i)));
    }
    return area;
}

double trimesh_volume(const trimesh *mesh, vector apex) {
    double volume = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const triangle *face = trimesh_triangle(mesh, i);
        vector arm = vector_subtract(trimesh_vertex(mesh, face->corners[0]), apex);
        volume += vector_dot(arm, triangle_area(mesh, face)) / 3;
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

static void weld_triangle(welder *welder, const trimesh *from, triangle face, dynarray *triangles) {
    uint64_t keys[3];
    for (int i = 0; i < 3; i++) {
        keys[i] = key_of(welder, trimesh_vertex(from, face.corners[i]));
    }
    if (keys[0] == keys[1] || keys[1] == keys[2] || keys[2] == keys[0]) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        face.corners[i] = find_or_add(welder, keys[i], trimesh_vertex(from, face.corners[i]));
    }
    dynarray_add(triangles, &face);
}

mpmrt_status trimesh_weld(const trimesh *from, double step, errors *errors, trimesh *welded) {
    *welded = trimesh_empty();
    size_t size = 2 * from->vertices.count + 1;
    SCRATCH(struct slot, slots, size, errors);
    welder welder = {slots, size, step, &welded->vertices};
    for (size_t i = 0; i < from->triangles.count; i++) {
        weld_triangle(&welder, from, *trimesh_triangle(from, i), &welded->triangles);
    }
    for (size_t i = 0; from->triangles.count == 0 && i < from->vertices.count; i++) {
        find_or_add(&welder, key_of(&welder, trimesh_vertex(from, i)), trimesh_vertex(from, i));
    }
    return trimesh_check(welded, errors);
}

/* ---- Neighbours ------------------------------------------------------------------------------ */

mpmrt_status fans_create(const trimesh *mesh, errors *errors, fans *fans) {
    size_t count = mesh->triangles.count;
    uint32_t *starts = fans->starts = calloc(mesh->vertices.count + 2, sizeof *starts);
    fans->triangles = calloc(3 * count + 1, sizeof *fans->triangles);
    if (!starts || !fans->triangles) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        starts[trimesh_triangle(mesh, i / 3)->corners[i % 3] + 2]++;
    }
    for (size_t i = 2; i < mesh->vertices.count + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < 3 * count; i++) { /* this also shifts each start into its place */
        fans->triangles[starts[trimesh_triangle(mesh, i / 3)->corners[i % 3] + 1]++] =
            (uint32_t)(i / 3);
    }
    return MPMRT_OK;
}

void fans_free(fans *fans) {
    free(fans->starts);
    free(fans->triangles);
}

edge edge_of(const trimesh *mesh, const fans *fans, uint32_t index, int corner) {
    const uint32_t *face = trimesh_triangle(mesh, index)->corners;
    edge edge = {face[corner], face[(corner + 1) % 3]};
    const uint32_t *from = fans->starts + edge.from;
    const uint32_t *to = fans->starts + edge.to;
    const uint32_t *smaller = from[1] - from[0] < to[1] - to[0] ? from : to;
    for (uint32_t i = smaller[0]; i < smaller[1]; i++) {
        int direction =
            edge_direction(trimesh_triangle(mesh, fans->triangles[i]), edge.from, edge.to);
        edge.balance += direction;
        if (direction && fans->triangles[i] != index) {
            edge.others++;
            edge.other = fans->triangles[i];
        }
    }
    return edge;
}
