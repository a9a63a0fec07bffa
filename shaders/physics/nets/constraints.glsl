// The force of an element on one of its knots. Each knot finds its own forces, at the predicted
// places, so one step is a Jacobi iteration of XPBD and the threads' order does not matter.
#include "physics/nets/net.glsl"

uniform float step_time;

vecd predicted_offset(uint from, uint to) {
    return knot_offset(from, to) + step_time * vecd(MOTION(to).velocity - MOTION(from).velocity);
}

// Tests each pair of an element's knots, but for a bend's last pair, which lies across its hinge.
bool is_overstretched(Element e, float strain) {
    bool found = false;
    for (uint b = 1u; b < e.count; b++) {
        for (uint a = 0u; a < b - uint(e.kind == BEND && b + 1u == e.count); a++) {
            float rest = distance(knots[e.knots[a]].rest.xyz, knots[e.knots[b]].rest.xyz);
            found = found || length(knot_offset(e.knots[a], e.knots[b])) > (1.0 + strain) * rest;
        }
    }
    return found;
}

// The constraint, times its gradient.
vecd violation_of(Element e, uint corner) {
    vec3 a = widen(predicted_offset(e.knots.x, e.knots.y));
    vec3 b = e.count > 2u ? widen(predicted_offset(e.knots.x, e.knots.z)) : vec3(0.0);
    vec3 c = e.count > 3u ? widen(predicted_offset(e.knots.x, e.knots.w)) : vec3(0.0, 0.0, 3.0);
    if (e.kind == VOLUME) {
        mat3 slopes = mat3(cross(b, c), cross(c, a), cross(a, b)) / 6.0;
        vec3 share = corner == 0u ? vec3(-1.0) : vec3(equal(uvec3(corner), uvec3(1u, 2u, 3u)));
        return (dot(a, slopes[0]) - e.rest) * vecd(slopes * share);
    }
    vecd sum = vecd(mat3(a, b, c) * e.weights.yzw);
    return e.weights[corner] * sum * (1.0 - e.rest / max(length(sum), 1e-20));
}

// XPBD adds the step's own compliance to the element's. This uses the greater of the two instead,
// so a step that is short enough adds none.
vecd force_of(Element e, uint corner) {
    float excess = max(step_time * step_time * e.squared_frequency / NET_STABLE, 1.0);
    return -e.stiffness / excess * violation_of(e, corner);
}
