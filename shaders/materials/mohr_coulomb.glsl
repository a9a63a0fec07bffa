// Mohr-Coulomb soil, with its edges and apex. Without friction it is Tresca's, for undrained clay.
#include "lib/soil.glsl"

PARAM(youngs_modulus, 1e6, POSITIVE, "Pa", "stiffness")
PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")
PARAM(friction_angle, 30, RANGE(0, 80), "degrees", "how strength grows with pressure")
PARAM(dilation_angle, 0, RANGE(0, 80), "degrees", "how it swells as it shears")
PARAM(cohesion, 0, NON_NEGATIVE, "Pa", "shear strength under no pressure")
PARAM(tensile_strength, NONE, NON_NEGATIVE, "Pa", "the most tension; by default, the apex")
AT_MOST(dilation_angle, friction_angle)
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")
STATE(gained_volume, 0, "", "the logarithm of the volume that gaps have added")

// `most` and `least` weigh the stresses that count as the greatest and as the least.
vec3 return_to_plane(vec3 stress, vec3 most, vec3 least, Strength s, Lame lame) {
    vec3 normal = most - least + s.friction * (most + least);
    vec3 relief = hencky_stress(lame, most - least + s.dilation * (most + least));
    return stress - relief * (dot(normal, stress) - 2.0 * s.cohesion) / dot(normal, relief);
}

// Where the return to the face would pass the middle stress, it ends on the edge, at which those
// two are equal and share the flow.
vec3 return_to_pyramid(vec3 stress, Strength s, Lame lame) {
    const vec3 FIRST = vec3(1.0, 0.0, 0.0), LAST = vec3(0.0, 0.0, 1.0);
    if (stress.x - stress.z + s.friction * (stress.x + stress.z) <= 2.0 * s.cohesion) {
        return stress;
    }
    vec3 on_face = return_to_plane(stress, FIRST, LAST, s, lame);
    if (on_face.x >= on_face.y && on_face.y >= on_face.z) {
        return on_face;
    }
    if ((1.0 - s.dilation) * (stress.x - stress.y) < (1.0 + s.dilation) * (stress.y - stress.z)) {
        vec3 merged = 0.5 * (stress + stress.yxz);
        return return_to_plane(merged, vec3(0.5, 0.5, 0.0), LAST, s, lame);
    }
    return return_to_plane(0.5 * (stress + stress.xzy), FIRST, vec3(0.0, 0.5, 0.5), s, lame);
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    Principal principal = principal_strain(p.H);
    vec3 strain = close_gaps(principal.strain, p.gained_volume);
    Strength s = strength_of(vec2(m.friction_angle, m.dilation_angle), m.cohesion,
                             m.tensile_strength, lame, strain);
    vec3 trial = hencky_stress(lame, strain);
    vec3 stress = stop_at_apex(return_to_pyramid(trial, s, lame), trial, s, lame, p.gained_volume);
    stress = cut_off_tension(stress, s, lame, p.gained_volume);
    vec3 kept = stress == trial ? strain : strain_left(stress, s, lame);
    p.plastic_strain += yield_to(kept, principal, p.H);
    return along_axes(principal.axes, stress);
}

float wave_speed(Params m, Point p) {
    return hencky_wave_speed(lame_from(m.youngs_modulus, m.poisson_ratio), p.H, m.density);
}

float energy_density(Params m, Point p) {
    return hencky_energy(lame_from(m.youngs_modulus, m.poisson_ratio), p.H);
}
