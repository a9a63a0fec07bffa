// Leaves in each face's FLOW.z its velocity after gravity and explicit viscosity.
layout(local_size_x = 64) in;

#include "solvers/common/solids.glsl"
#include "solvers/incompressible/grid.glsl"

uniform float viscous_rate; // dt / dx^2

// A face that no particle reaches takes the mean of its neighbours, or else the solid's velocity.
float velocity_of(int axis, ivecd cell) {
    vec4 flow = FLOW(axis, index_of(cell));
    vec2 sum = vec2(flow.x, flow.w);
    for (int k = 0; flow.w == UNKNOWN && k < 2 * DIM; k++) {
        sum += FLOW(axis, index_of(cell + (2 * (k % 2) - 1) * unit_along(k / 2))).xw;
    }
    return sum.y > 0.0 ? sum.x / sum.y : FACE(axis, index_of(cell)).z;
}

float viscosity_in(ivecd cell) {
    return holds_liquid(index_of(cell)) ? abs(CELL(index_of(cell)).z) : 0.0;
}

// The change of a component from the face below along `across`, and whether both are known. A solid
// bears no shear here: its friction acts on the particles.
vec2 change_of(int axis, ivecd cell, int across) {
    uint high = index_of(cell), low = index_of(cell - unit_along(across));
    vec2 open = vec2(FACE(axis, low).y, FACE(axis, high).y);
    vec2 velocity = vec2(FLOW(axis, low).x, FLOW(axis, high).x);
    vec2 known = vec2(FLOW(axis, low).w, FLOW(axis, high).w) * sign(open);
    if (axis == across) {
        bvec2 is_closed = equal(open, vec2(0.0));
        velocity = mix(velocity, vec2(FACE(axis, low).z, FACE(axis, high).z), is_closed);
        known += vec2(is_closed);
    }
    return vec2(velocity.y - velocity.x, known.x * known.y);
}

bool is_free_to_leave(int axis, ivecd cell) {
    vec4 face = FACE(axis, index_of(cell));
    return face.y == 0.0 && !is_adhesive(uint(face.w));
}

// Beside a solid without adhesion, a cell stretches only as fast as liquid flows in along the
// solid. The rest is a gap that opens, and bears no stress.
float stretch_of(int axis, ivecd cell, float change) {
    if (change <= 0.0 ||
        !(is_free_to_leave(axis, cell) || is_free_to_leave(axis, cell + unit_along(axis)))) {
        return change;
    }
    float inflow = 0.0;
    for (int k = 1; k < DIM; k++) {
        int along = (axis + k) % DIM;
        vec2 spread = change_of(along, cell + unit_along(along), along);
        inflow -= spread.x * sign(spread.y);
    }
    return clamp(inflow, 0.0, change);
}

// The viscous stress between a face and the next lower face along `across`. It lies at a cell's
// centre, or on an edge.
float stress_below(int axis, ivecd cell, int across) {
    vec2 own = change_of(axis, cell, across), other = own;
    ivecd behind = cell - unit_along(axis);
    float viscosity = viscosity_in(behind);
    if (axis != across) {
        vec4 around = vec4(viscosity, viscosity_in(cell), viscosity_in(cell - unit_along(across)),
                           viscosity_in(behind - unit_along(across)));
        viscosity = 4.0 / dot(1.0 / max(around, 1e-30), vec4(1.0));
        other = change_of(across, cell, axis);
    } else if (viscosity > 0.0) {
        own.x = other.x = stretch_of(axis, behind, own.x);
    }
    return viscosity * own.y * other.y * (own.x + other.x);
}

void main() {
    OWN_NODE(DIM)
    uint low = index_of(cell - unit_along(axis));
    bool is_wet = holds_liquid(i) || holds_liquid(low);
    float velocity = is_wet ? velocity_of(axis, cell) : FLOW(axis, i).x, force = 0.0;
    if (is_wet && viscous_rate > 0.0) {
        for (int k = 0; k < 2 * DIM; k++) {
            ivecd above = cell + k % 2 * unit_along(k / 2);
            force += float(2 * (k % 2) - 1) * stress_below(axis, above, k / 2);
        }
        vec2 shares = vec2(holds_liquid(low), holds_liquid(i));
        velocity += viscous_rate * force * (shares.x + shares.y) /
                    dot(shares, vec2(CELL(low).y, CELL(i).y));
    }
    NEW_FLOW(axis, i).z = velocity + gravity_gain[axis];
}
