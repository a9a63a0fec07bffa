// Leaves in each face's scratch its velocity after gravity and viscosity.
layout(local_size_x = 64) in;

#include "solvers/common/solids.glsl"
#include "solvers/incompressible/grid.glsl"

uniform vec3 grid_gain;
uniform float viscous_rate; // dt / dx^2

// One that no particle reaches has the mean of its neighbours, if it needs a velocity at all.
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

bool lets_go(int axis, ivecd cell) {
    vec4 face = FACE(axis, index_of(cell));
    return face.y == 0.0 && !holds_on(uint(face.w));
}

// Beside a solid that lets go, a cell stretches only as fast as liquid flows in along the solid.
// The rest is a gap that opens, and bears no stress.
float stretch_of(int axis, ivecd cell, float change) {
    if (change <= 0.0 || !(lets_go(axis, cell) || lets_go(axis, cell + unit_along(axis)))) {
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

// Between a face and the one below it along `across`: at a cell's centre, or on an edge.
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
    NEW_FLOW(axis, i).z = velocity + grid_gain[axis];
}
