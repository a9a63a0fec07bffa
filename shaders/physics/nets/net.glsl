// The knots and elements of all ropes, cloths and soft bodies, as in physics/nets/net_pool.h.
// Places are in metres from the domain's near corner.
#include "lib/dimension.glsl"

const uint SPAN = 0u, BEND = 1u, VOLUME = 2u, FACE = 3u, STRAND = 4u;
const float FIXED = -1.0;

// Its place is the sum of two floats, since a short step may move it by less than one resolves.
struct Motion {
    vec4 high, low, velocity;
};

struct Knot {
    vec4 pin;       // from its collider's centroid; w is 0, FIXED or that collider's id
    vec4 pin_force; // the mean over the last turn
    vec4 rest;      // w is its mass
    uint net;
    uint first, end; // of its joints
    bool is_crowded;

    // For one turn. The force on it is `push`, less `brake` times its velocity.
    vec4 start, start_velocity;
    vec4 push;
    mat3 brake;
    vec4 travel;
};

struct Element {
    float is_torn, rest, stiffness;
    float pace; // the square of the highest frequency at its knots
    uint kind, count;
    uvec2 padding;
    uvec4 knots;
    vec4 weights;
};

struct Net {
    float spacing; // 0 once it is removed
    float grip;    // the share of a particle's contact that one knot bears
    float damping, friction, tear_strain;
    float porosity; // the loss of pressure of air that crosses it, over rho u^2 / 2
    vec2 padding;
};

layout(std430) restrict buffer knot_motions {
    Motion motions[];
};
layout(std430) restrict buffer knot_list {
    Knot knots[];
};
layout(std430) restrict buffer element_list {
    Element elements[];
};
layout(std430) restrict readonly buffer joint_list {
    uint joints[]; // four times an element, plus a corner of it
};
layout(std430) restrict readonly buffer net_list {
    Net nets[];
};

uniform uint knot_count;

#define NET(i) nets[knots[i].net]

vecd between(uint from, uint to) {
    precise vec4 offset =
        (motions[to].high - motions[from].high) + (motions[to].low - motions[from].low);
    return vecd(offset);
}
