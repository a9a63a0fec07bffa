// The knots and elements of all ropes, cloths and soft bodies.
#include "lib/dimension.glsl"
#include "numerics/dispatch.glsl"
#include "numerics/greatest.glsl"
#include "numerics/wide.glsl"
#include "physics/nets/shared.h"

#ifndef NET_ACCESS
#define NET_ACCESS
#endif

layout(std430) restrict NET_ACCESS buffer knot_motions {
    Motion motions[]; // steps alternate between the knots' own, and as many more after them
};
layout(std430) restrict NET_ACCESS buffer knot_list {
    Knot knots[];
};
layout(std430) restrict NET_ACCESS buffer element_list {
    Element elements[];
};
layout(std430) restrict readonly buffer incidence_list {
    uint incidences[]; // for each knot, 4 * element + corner of the elements that use it
};
layout(std430) restrict readonly buffer net_list {
    Net nets[];
};
layout(std430) restrict buffer net_results {
    NetExtrema extrema;
    NetLoad loads[];
};

const float SUM_UNITS = 1073741824.0;

uniform uint knot_count;
uniform float seconds;      // by which the knots advance in this coupling interval
uniform float contact_time; // which sets the stiffness of the springs to particles

uint first_motion = 0u;

#define MOTION(i) motions[first_motion + (i)]
#define NET(i) nets[knots[i].net]

vecd knot_offset(uint from, uint to) {
    precise vec4 offset =
        (MOTION(to).high - MOTION(from).high) + (MOTION(to).low - MOTION(from).low);
    return vecd(offset);
}
