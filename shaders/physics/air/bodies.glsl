// How the colliders meet the air. A motion or a load has three linear entries and three angular
// ones, about the collider's anchor.
#include "physics/air/work.glsl"
#include "rigid/sight.glsl"

layout(std430) restrict readonly buffer air_bodies {
    AirBody bodies[];
};
layout(std430) restrict buffer air_loads {
    float loads[]; // by kind of load, collider, slice of its box, and entry
};

uniform uint slice_count;

#define LOAD(kind, c, slice, k)                                                                    \
    loads[(((kind)*collider_count + (c)) * slice_count + (slice)) * 6u + (k)]

// The derivatives of a face's velocity by the collider's velocity and by its spin.
mat2x3 levers_of(uint c, ivecd cell, int axis) {
    vec3 along = widen(vecd(unit_along(axis)));
    return mat2x3(along, cross(arm_to(c, face_position(cell, axis)), along));
}

// Whether no large collider hides the point at `offset` from a small body's centroid.
bool is_exposed_to(uint c, vecd offset) {
    bool is_clear = true;
    vecd from = within_domain(vecd(POSE(c).position.xyz + bodies[c].middle) / dx);
    for (uint other = 0u; bool(SHELTERS) && other < collider_count; other++) {
        if (is_clear && !has_flag(other, IS_SINK) && bodies[other].is_small == 0u) {
            is_clear = passes_collider(other, from, from + offset / dx);
        }
    }
    return is_clear;
}

// A small body samples the faces within two cells, so that it hardly feels its own wake.
float weight_of(uint c, ivecd cell, int axis) {
    vecd offset = vecd(arm_to(c, face_position(cell, axis)) - bodies[c].middle) / air_spacing;
    vec3 weights = max(1.0 - 0.5 * abs(widen(offset)), 0.0);
    float weight = freedom_of(cell, axis) > 0.0 ? weights.x * weights.y * weights.z : 0.0;
    return weight > 0.0 && is_exposed_to(c, offset * air_spacing) ? weight : 0.0;
}
