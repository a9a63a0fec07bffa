// The uniform field and the magnets, as in physics/magnetism/field.c. Lengths are in cells from the
// domain's near corner, and fields are shares of the strongest source.
#include "lib/dimension.glsl"

const uint BINS = 32u;

struct Magnet {
    vec3 pivot;
    float softening; // the square of a charge's radius
    uint first, end; // of its charges
    uvec2 padding;
    uvec2 sums[6u * BINS]; // its force, and its torque
};

layout(std430) restrict buffer magnet_list {
    Magnet magnets[];
};
layout(std430) restrict readonly buffer charge_list {
    vec4 charges[];
};

uniform uint magnet_count, charge_count;
uniform vecd uniform_field;

const float UNIT_SPHERE = DIM == 3 ? 12.566371 : 6.2831853; // its area

vecd field_of_magnet(uint m, vecd x) {
    vecd sum = vecd(0.0);
    float softening = magnets[m].softening;
    for (uint c = magnets[m].first, end = magnets[m].end; c < end; c++) {
        vecd away = x - vecd(charges[c]);
        float squared = dot(away, away);
        float nearness = inversesqrt(squared * squared + softening * softening); // fades fast
        sum += charges[c].w * away * nearness * (DIM == 3 ? sqrt(nearness) : 1.0);
    }
    return sum / UNIT_SPHERE;
}

vecd applied_field(vecd x) {
    vecd sum = uniform_field;
    for (uint m = 0u; m < magnet_count; m++) {
        sum += field_of_magnet(m, x);
    }
    return sum;
}
