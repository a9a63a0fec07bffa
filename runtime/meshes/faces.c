/* Ear clipping, with each face projected along its mean normal. */
#include "meshes/repair.h"

#include <string.h>

typedef struct face {
    const trimesh *mesh;
    const uint32_t *corners;
    size_t count;
    vector normal;
} face;

static vector corner_at(const face *face, size_t index) {
    return trimesh_vertex(face->mesh, face->corners[index % face->count]);
}

static double signed_area(const face *face, vector a, vector b, vector c) {
    return vector_dot(area_of(a, b, c), face->normal);
}

/* A face with a hole passes twice through the ends of the bridge to that hole, so a point that
 * coincides with a corner of the ear does not block it. */
static bool begins_ear(const face *face, size_t first) {
    vector a = corner_at(face, first);
    vector b = corner_at(face, first + 1);
    vector c = corner_at(face, first + 2);
    double slack = -1e-9 * signed_area(face, a, b, c);
    for (size_t i = 3; slack < 0 && i < face->count; i++) {
        vector p = corner_at(face, first + i);
        if (signed_area(face, c, a, p) >= slack && signed_area(face, a, b, p) >= slack &&
            signed_area(face, b, c, p) >= slack && !vector_equal(p, a) && !vector_equal(p, b) &&
            !vector_equal(p, c)) {
            return false;
        }
    }
    return slack < 0;
}

static void add_face(trimesh *mesh, uint32_t *corners, size_t count) {
    face face = {mesh, corners, count};
    for (size_t i = 2; count > 3 && i < count; i++) {
        vector part = area_of(corner_at(&face, 0), corner_at(&face, i - 1), corner_at(&face, i));
        face.normal = vector_add_scaled(face.normal, 1, part);
    }
    for (size_t first = 0; face.count >= 3; first++) {
        /* A face that crosses itself may have no ear; then any corner is clipped. */
        for (size_t tried = 0; face.count > 3 && tried < face.count && !begins_ear(&face, first);
             tried++) {
            first++;
        }
        size_t tip = (first + 1) % face.count;
        triangle ear = {
            {corners[first % face.count], corners[tip], corners[(tip + 1) % face.count]}};
        dynarray_add(&mesh->triangles, &ear);
        memmove(corners + tip, corners + tip + 1, (--face.count - tip) * sizeof *corners);
        first = tip + face.count - 1;
    }
}

/* ---- Faces that repeat ----------------------------------------------------------------------- */

/* A slot in a hash table of the faces so far. */
typedef struct face_slot {
    uint64_t hash; /* the face's boundary_hash; 0 in a free slot */
    size_t first_triangle, corners;
} face_slot;

static uint64_t key_of(vector vertex) {
    uint64_t bits[3];
    vertex = vector_add_scaled(vertex, 1, (vector){0}); /* which makes -0 into 0 */
    memcpy(bits, vertex.at, sizeof bits);
    return random_mix(random_mix(random_mix(0, bits[0]), bits[1]), bits[2]);
}

/* The hash is the same from any starting corner, and is negated if the face is reversed. */
static uint64_t boundary_hash(const face *face) {
    uint64_t sum = 0;
    for (size_t i = 0; i < face->count; i++) {
        sum += edge_hash(key_of(corner_at(face, i)), key_of(corner_at(face, i + 1)));
    }
    return sum;
}

static void add_or_repeat(trimesh *mesh, uint32_t *corners, size_t count, face_slot *slots,
                          size_t size) {
    uint64_t hash = count > 3 ? boundary_hash(&(face){mesh, corners, count}) : 0;
    size_t index = (hash < -hash ? hash : -hash) % size;
    while (hash && slots[index].hash && slots[index].hash != hash && slots[index].hash != -hash) {
        index = (index + 1) % size;
    }
    face_slot *slot = &slots[index];
    if (!hash || !slot->hash || slot->corners != count) {
        *slot = hash ? (face_slot){hash, mesh->triangles.count, count} : *slot;
        add_face(mesh, corners, count);
        return;
    }
    for (size_t i = 0; i < count - 2 && !mesh->triangles.failed; i++) {
        const uint32_t *at = trimesh_triangle(mesh, slot->first_triangle + i)->corners;
        bool is_reversed = slot->hash != hash;
        dynarray_add(&mesh->triangles,
                     &(triangle){{at[0], at[1 + is_reversed], at[2 - is_reversed]}});
    }
}

mpmrt_status trimesh_add_faces(trimesh *mesh, uint32_t *corners, const dynarray *counts,
                               errors *errors) {
    const uint32_t *count = counts->items;
    size_t size = 1;
    for (size_t i = 0; i < counts->count; i++) {
        size += count[i] > 3 ? 2 : 0;
    }
    SCRATCH(face_slot, slots, size, errors);
    for (size_t i = 0; i < counts->count; corners += count[i++]) {
        add_or_repeat(mesh, corners, count[i], slots, size);
    }
    return trimesh_check(mesh, errors);
}
