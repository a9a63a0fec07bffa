// Sums loads over the faces that each collider blocks. A work group takes one slice of one load,
// and adds in a fixed order, so that results repeat.
layout(local_size_x = 64) in;

#include "numerics/poisson.glsl"
#include "physics/air/bodies.glsl"

uniform uint first_kind, kind_count;

shared mat2x3 parts[64];

float pressure_in(uint kind, ivecd cell) {
    uint i = nearest_cell(cell);
    return kind == BY_DIRECTION ? PLANE(DIRECTION, i) : solution_in(i).high;
}

// The load is in cell masses times m/s. The pressure is 0 inside a collider.
mat2x3 load_on_face(uint kind, uint c, ivecd cell, int axis) {
    if (blocker_of(cell, axis) != c + 1u) {
        return mat2x3(0.0);
    }
    mat2x3 levers = levers_of(c, cell, axis);
    if (kind <= BY_MOMENTUM) {
        vec3 lever = kind < 3u ? levers[0] : levers[1];
        return levers * (kind == BY_MOMENTUM ? WORK(HALFWAY + axis, flatten(cell, air_size))
                                             : lever[kind % 3u]);
    }
    return levers * (pressure_in(kind, cell - unit_along(axis)) - pressure_in(kind, cell)) /
           air_spacing[axis];
}

// In place of a load, a small body has the weighted sum of the velocities, and that of the weights.
mat2x3 sample_of_face(uint c, ivecd cell, int axis) {
    vec3 weight = weight_of(c, cell, axis) * widen(vecd(unit_along(axis)));
    return mat2x3(weight * AIR(axis, flatten(cell, air_size)), weight);
}

mat2x3 own_part(uint kind, uint c, uint slice) {
    ivec4 size = bodies[c].size;
    bool is_small = bodies[c].is_small != 0u;
    uint count = is_small && kind != BY_MOMENTUM ? 0u : uint(size.x * size.y * size.z);
    mat2x3 sum = mat2x3(0.0);
    for (uint n = 64u * slice + gl_LocalInvocationIndex; n < count; n += 64u * slice_count) {
        ivecd cell = air_wrapped(ivecd(bodies[c].first) + unflatten(n, ivecd(size)));
        for (int axis = 0; axis < DIM; axis++) {
            if (has_face(cell, axis)) {
                sum += is_small ? sample_of_face(c, cell, axis) : load_on_face(kind, c, cell, axis);
            }
        }
    }
    return sum;
}

void main() {
    uint slice = group_index() % slice_count, c = group_index() / slice_count % collider_count;
    uint kind = first_kind + group_index() / (slice_count * collider_count);
    uint thread = gl_LocalInvocationIndex;
    bool exists = kind < first_kind + kind_count;
    parts[thread] = exists ? own_part(kind, c, slice) : mat2x3(0.0);
    barrier();
    if (exists && thread < 6u) {
        float sum = 0.0;
        for (int k = 0; k < 64; k++) {
            sum += parts[k][thread / 3u][thread % 3u];
        }
        LOAD(kind, c, slice, thread) = sum;
    }
}
