// Strains each particle in a range of rows until it has the stress that its row gives.
#include "constitutive/stress_control.glsl"
#include "particles/rows.glsl"
#include "world/words.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict buffer outcome {
    uint missed; // the particles whose model cannot give that stress
};

// A weight adds to the stress of the unstrained material, such as a gas's pressure. The Kirchhoff
// stress must balance it, since the particles are spaced as at rest.
uniform bool is_weight;

void main() {
    OWN_ROW(i, r, row)
    Control control = Control(get_material(r), point_of(r), mat3(0.0), NO_STRAIN, is_weight);
    control.start.dt = 0.0;
    Control unloaded = control;
    unloaded.start.H = mat3(0.0);
    Six at_rest = is_weight ? strained(unloaded, NO_STRAIN).stress : NO_STRAIN;
    bool is_wanted = false;
    for (int k = 0; k < 6; k++) {
        float given = uintBitsToFloat(words[6u * row + uint(k)]);
        control.target[k] = is_finite(given) ? given + at_rest[k] : given;
        is_wanted = is_wanted || is_finite(given);
    }
    if (!is_wanted) {
        return;
    }
    Strained found;
    if (!meet_stress(control, found)) {
        atomicAdd(missed, 1u);
    }
    set_strain(r, found.point.H);
    set_state(r, found.point);
    store_record(i, r, ALL_LANES);
}
