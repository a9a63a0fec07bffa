// Pushes each particle of liquid down the slope of the potential on solvers/common/tension.glsl.
layout(local_size_x = 128) in;

#include "constitutive/tension.glsl"
#include "solvers/common/records.glsl"
#include "solvers/common/tension.glsl"
#include "world/tally.glsl"

uniform vecd common_error; // in every particle's gain

// The first STAGE leaves the gain of velocity in RESULT. It sums the gains in a status of its own,
// in which `clamps` says whether any liquid is near a solid.
void find_gain(uint i, vec4 motion) {
    float mass = motion.w;
    Record r = record_of(i);
    Tensions own = tensions_of(r, material_of(r));
    ivec4 point = POINT(i);
    vecd slope = vecd(0.0);
    for (uint k = 0u; k < (DIM == 3 ? 27u : 9u); k++) {
        ivecd bin = in_table(bin_of(ivecd(point)) + unflatten(k, ivecd(3)) - 1);
        float potential = dot(vec3(own.surface, own.interfacial, 1.0), NODE_IN(bin).potential.xyz);
        slope += potential * vecd(node_weight(node_in(bin), ivecd(point)));
    }
    vecd impulse = -cells_per_speed / dx * volume_of(point) * slope;
    WORK(RESULT, i).xyz = widen(impulse) / mass;
    tally_mass(FROM_SURFACES, mass_scale * mass);
    tally_momentum(FROM_SURFACES, mass_scale * impulse);
    if (plane_count(i) > 0) {
        atomicOr(status.clamps, 1u);
    }
}

void apply_gain(uint i, vec4 motion) {
    vecd gain = vecd(READ(RESULT, i)) - common_error, velocity = vecd(motion) + gain;
    tally_momentum(FROM_SURFACES, mass_scale * motion.w * gain);
    WORK(MOTION, i).xyz = widen(velocity);
    for (int axis = 0; bool(HAS_GRID) && axis < DIM; axis++) {
        WORK(ROWS + axis, i).w = velocity[axis];
    }
}

void main() {
    OWN_POINT(i)
    if (READ(PROPERTIES, i).y != NO_LIQUID) {
        STAGE(i, READ(MOTION, i));
    }
}
