// Pushes each liquid's particle down the slope of its potential (stepping/tension.glsl).
layout(local_size_x = 128) in;

#include "sim/tally.glsl"
#include "sim/tension.glsl"
#include "stepping/tension.glsl"

uniform float dx, mass_scale;

void main() {
    OWN_POINT(i)
    if (GIVEN(TRAITS, i).y == NO_LIQUID) {
        return;
    }
    Record r = load_record(i);
    Tensions own = tensions_of(r, material_of(r));
    ivec4 point = POINT(i);
    vecd slope = vecd(0.0);
    for (uint k = 0u; k < (DIM == 3 ? 27u : 9u); k++) {
        ivecd bin = in_table(bin_of(ivecd(point)) + unflatten(k, ivecd(3)) - 1);
        float potential = dot(vec3(own.surface, own.interfacial, 1.0), POTENTIAL(bin).xyz);
        slope += potential * vecd(node_weight(node_in(bin), ivecd(point)));
    }
    vec4 motion = GIVEN(MOTION, i);
    vecd impulse = -cells_per_speed / dx * volume_of(point) * slope;
    tally_momentum(FROM_SURFACES, mass_scale * impulse);
    motion.xyz += widen(impulse) / motion.w;
    WORK(MOTION, i) = motion;
    for (int axis = 0; bool(HAS_GRID) && axis < DIM; axis++) {
        WORK(ROWS + axis, i).w = motion[axis];
    }
}
