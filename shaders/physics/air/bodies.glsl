// How the colliders meet the air, as in physics/air/bodies.c. A motion or a load has six entries:
// along the axes, and then about them, through the collider's anchor.
#include "physics/air/work.glsl"
#include "rigid/sight.glsl"

struct Body {
    ivec4 first, size;  // of the box of cells that has its faces
    vec3 middle;        // its centroid, from its anchor
    uint is_small;      // it fills no cell, and is dragged as a grain is
    float mobility[36]; // its motion by a load, which is in masses of a cell times m/s
    float change[8];    // for physics/air/yield.comp
};

layout(std430) restrict readonly buffer air_bodies {
    Body bodies[];
};

// The first six are the loads of moving its faces by each motion.
const uint LOST = 6u, BY_DIRECTION = 7u, BY_SOLUTION = 8u;

layout(std430) restrict buffer air_loads {
    float loads[]; // by kind of load, collider, slice of its box, and entry
};

uniform uint slice_count;

#define LOAD(kind, c, slice, k)                                                                    \
    loads[(((kind)*collider_count + (c)) * slice_count + (slice)) * 6u + (k)]

// The motions' parts in the velocity of a face.
mat2x3 levers_of(uint c, ivecd cell, int axis) {
    vec3 along = widen(vecd(step_along(axis)));
    return mat2x3(along, cross(arm_to(c, face_position(cell, axis)), along));
}

// Whether no large collider stands between a small body and the place at `offset` from its
// centroid.
bool is_exposed_to(uint c, vecd offset) {
    bool is_clear = true;
#if SHELTERS
    vecd from = within_domain(vecd(POSE(c).at.xyz + bodies[c].middle) / dx);
    for (uint other = 0u; other < collider_count; other++) {
        if (is_clear && !has_flag(other, IS_SINK) && bodies[other].is_small == 0u) {
            is_clear = passes_collider(other, from, from + offset / dx);
        }
    }
#endif
    return is_clear;
}

// A small body meets the faces within two cells of it, so that it hardly feels its own wake.
float weight_of(uint c, ivecd cell, int axis) {
    vecd offset = vecd(arm_to(c, face_position(cell, axis)) - bodies[c].middle) / air_spacing;
    vec3 weights = max(1.0 - 0.5 * abs(widen(offset)), 0.0);
    float weight = freedom_of(cell, axis) > 0.0 ? weights.x * weights.y * weights.z : 0.0;
    return weight > 0.0 && is_exposed_to(c, offset * air_spacing) ? weight : 0.0;
}
