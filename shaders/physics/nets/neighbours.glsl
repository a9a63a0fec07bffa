// Knots keep apart, which is how nets meet themselves and each other.
#include "physics/nets/search.glsl"
#include "physics/nets/turn.glsl"

// It is wider than a hole of the weave. Knots that were made nearer than that may stay so.
float clearance_of(uint i, uint k) {
    float clearance = 0.55 * (NET(i).spacing + NET(k).spacing);
    float made = distance(knots[i].rest.xyz, knots[k].rest.xyz);
    return min(clearance, knots[i].net == knots[k].net ? 0.6 * made : made);
}
