// A particle's magnetic properties, and its stencil of cells.
#include "constitutive/material.glsl"
#include "lib/bspline.glsl"
#include "physics/magnetism/box.glsl"

// The magnitude of H at each particle, in A/m, from the last round of the solve.
layout(std430) restrict buffer strength_list {
    float strengths[];
};

uniform float ahead; // the seconds by which positions and rotations are extrapolated

bool is_magnetic(uint material) {
    return materials[material].magnetic.susceptibility != 0.0 ||
           materials[material].magnetic.remanence > 0.0;
}

// In cells from the domain's near corner.
vecd place_ahead(Record r) {
    return cells_in_domain(place_of(r)) + ahead / dx * get_velocity(r);
}

// M over H, by Langevin's curve.
float susceptibility_at(uint material, float strength) {
    float initial = materials[material].magnetic.susceptibility;
    float x = 3.0 * abs(initial) * strength / materials[material].magnetic.saturation;
    return initial * (x < 0.5 ? 1.0 - x * x * (1.0 / 15.0 - x * x / 157.5)
                              : 3.0 * (1.0 / tanh(min(x, 15.0)) - 1.0 / x) / x);
}

// The remanence turns with a solid, and keeps its strength.
vecd remanence_of(Record r, uint material) {
    vec3 along = vec3(materials[material].magnetic.along[0], materials[material].magnetic.along[1],
                      materials[material].magnetic.along[2]);
    along += strain_of(r) * along;
    along += ahead * widen(get_affine(r)) * along;
    return materials[material].magnetic.remanence / strongest * vecd(along) /
           max(length(along), 1e-20);
}

// One cell of the quadratic spline around a place.
struct StencilCell {
    uint index;
    float weight;
    vecd slope; // the weight's gradient
};

#define EACH_IN_STENCIL(k)                                                                         \
    for (int line = 0; line < 9; line++)                                                           \
        for (ivec3 k = ivec3(line / 3, line % 3, 0); k.z < (DIM == 3 ? 3 : 1); k.z++)

StencilCell stencil_cell(vecd place, ivec3 k) {
    vec3 f = widen(fract(place)), weight = vec3(1.0), slope = vec3(0.0);
    for (int axis = 0; axis < DIM; axis++) {
        vec3 chosen = vec3(equal(ivec3(0, 1, 2), ivec3(k[axis])));
        weight[axis] = dot(quadratic_weights(f[axis]).xyz, chosen);
        slope[axis] = dot(vec3(f[axis] - 1.0, 1.0 - 2.0 * f[axis], f[axis]), chosen);
    }
    return StencilCell(index_of(ivecd(floor(place)) - 1 - box_first + ivecd(k)),
                       weight.x * weight.y * weight.z, vecd(slope * weight.yzx * weight.zxy));
}
