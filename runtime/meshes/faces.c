/* Ear clipping, as the face is seen along its mean normal. */
#include "meshes/faces.h"

#include <string.h>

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

void soup_add_face(soup *soup, uint32_t *corners, size_t count) {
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
        pile_add(&soup->triangles, &ear);
        memmove(corners + tip, corners + tip + 1, (--face.count - tip) * sizeof *corners);
        first = tip + face.count - 1;
    }
}
