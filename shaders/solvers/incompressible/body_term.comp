// The free bodies' term of the pressure matrix. With SUMMING, a work group for each body finds how
// a pressure moves it: the solution if OF_SOLUTION, or else DIRECTION. Without SUMMING, each cell
// adds the divergence that this motion causes.
layout(local_size_x = 256) in;

#include "solvers/incompressible/divergence.glsl"

uniform float cell_volume;

#if SUMMING
shared vec3 impulses[256], twists[256];

float pressure_of(uint i) {
    return bool(OF_SOLUTION) ? solved_in(i).high : PLANE(DIRECTION, i);
}

void add_faces(uint c, ivecd cell, inout vec3 impulse, inout vec3 twist) {
    uint i = index_of(cell);
    for (int axis = 0; axis < DIM; axis++) {
        vec4 face = FACE(axis, i);
        if (uint(face.w) == c) {
            float drop = pressure_of(index_of(cell - unit_along(axis))) - pressure_of(i);
            vec3 push = (1.0 - face.y) * drop * vec3(widen(unit_along(axis)));
            impulse += push;
            twist += cross(arm_to(c, dx * node_place(axis, cell)), push);
        }
    }
}

void main() {
    uint c = gl_WorkGroupID.x, thread = gl_LocalInvocationIndex;
    vecd middle = vecd(POSE(c).position) / dx - vecd(grid_corner), wraps = vecd(sign(lap));
    vecd reach = vecd(colliders[c].center.w / dx + 2.0) + 1e9 * wraps;
    ivecd first = ivecd(clamp(middle - reach, vecd(0.0), vecd(grid_size)));
    ivecd size = ivecd(clamp(middle + reach, vecd(0.0), vecd(grid_size))) - first;
    int count = has_flag(c, IS_FREE) ? size.x * size.y * (DIM == 3 ? size[DIM - 1] : 1) : 0;
    vec3 impulse = vec3(0.0), twist = vec3(0.0);
    for (uint n = thread; n < uint(count); n += 256u) {
        add_faces(c, first + unflatten(n, size), impulse, twist);
    }
    impulses[thread] = impulse;
    twists[thread] = twist;
    barrier();
    if (thread == 0u) {
        for (int k = 1; k < 256; k++) {
            impulse += impulses[k];
            twist += twists[k];
        }
        changes[c] = change_by(c, cell_volume * impulse, cell_volume * twist);
    }
}
#else
void main() {
    OWN_NODE(1)
    for (int k = 0; k < DIM && PLANE(INVERSE, i) > 0.0; k++) {
        PLANE(PRODUCT, i) += flux_by_body(k, cell + unit_along(k)) - flux_by_body(k, cell);
    }
}
#endif
