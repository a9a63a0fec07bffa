/* Ear clipping, as the face is seen along its mean normal. */
#include "meshes/faces.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

typedef struct face {
    const soup *soup;
    const uint32_t *corners;
    size_t count;
    vector normal;
} face;

static vector corner_at(const face *face, size_t index) {
    return soup_vertex(face->soup, face->corners[index % face->count]);
}

static double turn(const face *face, vector a, vector b, vector c) {
    return vector_dot(area_of(a, b, c), face->normal);
}

static bool is_same(vector a, vector b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

/* A face with a hole passes twice through the ends of the cut to it, and those are no obstacle. */
static bool begins_ear(const face *face, size_t first) {
    vector a = corner_at(face, first);
    vector b = corner_at(face, first + 1);
    vector c = corner_at(face, first + 2);
    double slack = -1e-9 * turn(face, a, b, c);
    for (size_t i = 3; slack < 0 && i < face->count; i++) {
        vector p = corner_at(face, first + i);
        if (turn(face, c, a, p) >= slack && turn(face, a, b, p) >= slack &&
            turn(face, b, c, p) >= slack && !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) {
            return false;
        }
    }
    return slack < 0;
}

static void add_face(soup *soup, uint32_t *corners, size_t count) {
    face face = {soup, corners, count};
    for (size_t i = 2; count > 3 && i < count; i++) {
        vector part = area_of(corner_at(&face, 0), corner_at(&face, i - 1), corner_at(&face, i));
        face.normal = vector_add_scaled(face.normal, 1, part);
    }
    for (size_t first = 0; face.count >= 3; first++) {
        /* A face that crosses itself may have no ear, and then any corner goes. */
        for (size_t tried = 0; face.count > 3 && tried < face.count && !begins_ear(&face, first);
             tried++) {
            first++;
        }
        size_t tip = (first + 1) % face.count;
        triangle ear = {
            {corners[first % face.count], corners[tip], corners[(tip + 1) % face.count]}};
        dynarray_add(&soup->triangles, &ear);
        memmove(corners + tip, corners + tip + 1, (--face.count - tip) * sizeof *corners);
        first = tip + face.count - 1;
    }
}

/* ---- Faces that repeat ----------------------------------------------------------------------- */

/* A slot of a hash table of the faces so far. */
typedef struct cut_face {
    uint64_t rim; /* 0 while free */
    size_t first_triangle, corners;
} cut_face;

static uint64_t key_of(vector vertex) {
    uint64_t bits[3];
    vertex = vector_add_scaled(vertex, 1, (vector){0}); /* which makes -0 into 0 */
    memcpy(bits, vertex.at, sizeof bits);
    return random_mix(random_mix(random_mix(0, bits[0]), bits[1]), bits[2]);
}

/* The same from any corner, and negated for the other direction. */
static uint64_t rim_of(const face *face) {
    uint64_t sum = 0;
    for (size_t i = 0; i < face->count; i++) {
        uint64_t from = key_of(corner_at(face, i));
        uint64_t to = key_of(corner_at(face, i + 1));
        sum += random_mix(from, to) - random_mix(to, from);
    }
    return sum;
}

static void add_or_repeat(soup *soup, uint32_t *corners, size_t count, cut_face *slots,
                          size_t size) {
    uint64_t rim = count > 3 ? rim_of(&(face){soup, corners, count}) : 0;
    size_t place = (rim < -rim ? rim : -rim) % size;
    while (rim && slots[place].rim && slots[place].rim != rim && slots[place].rim != -rim) {
        place = (place + 1) % size;
    }
    cut_face *slot = &slots[place];
    if (!rim || !slot->rim || slot->corners != count) {
        *slot = rim ? (cut_face){rim, soup->triangles.count, count} : *slot;
        add_face(soup, corners, count);
        return;
    }
    for (size_t i = 0; i < count - 2 && !soup->triangles.failed; i++) {
        const uint32_t *at = soup_triangle(soup, slot->first_triangle + i)->corners;
        bool turns = slot->rim != rim;
        dynarray_add(&soup->triangles, &(triangle){{at[0], at[1 + turns], at[2 - turns]}});
    }
}

mpmrt_status soup_add_faces(soup *soup, uint32_t *corners, const dynarray *counts, errors *errors) {
    const uint32_t *count = counts->items;
    size_t size = 1;
    for (size_t i = 0; i < counts->count; i++) {
        size += count[i] > 3 ? 2 : 0;
    }
    cut_face *slots = calloc(size, sizeof *slots);
    if (!slots) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < counts->count; corners += count[i++]) {
        add_or_repeat(soup, corners, count[i], slots, size);
    }
    free(slots);
    return soup_check(soup, errors);
}
