// The uniform field and the magnets. Lengths are in cells from the domain's near corner.
#include "lib/dimension.glsl"
#include "physics/magnetism/field_shared.h"

layout(std430) restrict buffer magnet_list {
    Magnet magnets[];
};
layout(std430) restrict readonly buffer charge_list {
    vec4 charges[]; // the position, and in w the charge
};

uniform uint magnet_count, charge_count;
uniform vecd uniform_field;

const float UNIT_SPHERE = DIM == 3 ? 12.566371 : 6.2831853; // its area

// Coulomb's law, softened in the fourth power of distance, so that the softening fades fast.
vecd field_of_magnet(uint m, vecd x) {
    vecd sum = vecd(0.0);
    float softening = magnets[m].softening;
    for (uint c = magnets[m].first, end = magnets[m].end; c < end; c++) {
        vecd away = x - vecd(charges[c]);
        float squared = dot(away, away);
        float falloff = inversesqrt(squared * squared + softening * softening);
        sum += charges[c].w * away * falloff * (DIM == 3 ? sqrt(falloff) : 1.0);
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
