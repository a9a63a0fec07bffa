// Lists each particle's neighbours, but for those on the other side of a collider. A resident
// lists only guests.
layout(local_size_x = 128) in;

#define LISTS_NEIGHBOURS
#include "numerics/neighbours.glsl"
#include "solvers/common/gauges.glsl"
#include "solvers/common/work.glsl"

uniform float list_radius;

int own_faces;

// They are if each faces away from the other. It is the same question from either side.
bool is_parted(uint i, uint j, vecd offset) {
    bool parted = false;
    for (int a = 0; a < own_faces; a++) {
        vecd own = vecd(GIVEN(PLANES + a, i));
        for (int b = 0; b < face_count(j); b++) {
            vecd other = vecd(GIVEN(PLANES + b, j));
            parted = parted || (GIVEN(CARRIED + a, i).w == GIVEN(CARRIED + b, j).w &&
                                dot(own, other) < -0.5 && dot(own - other, offset) < 0.0);
        }
    }
    return parted;
}

void main() {
    OWN_POINT(i)
    own_faces = bool(THIN_WALLS) ? face_count(i) : 0;
    uint count = list_neighbours(i, list_radius, int(is_resident(POINT(i))));
    atomicAdd(GAUGE(NEIGHBOURS), count);
    atomicMax(GAUGE(MOST_NEIGHBOURS), count);
}
