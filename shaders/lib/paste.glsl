// What the liquids with an elastic shear stress share.
#include "lib/hencky.glsl"

Lame paste_lame(float bulk_modulus, float shear_modulus) {
    return Lame(bulk_modulus - 2.0 / 3.0 * shear_modulus, shear_modulus);
}

// Keeps a share of the shear strain, and gives the equivalent plastic strain. It drops H's
// rotation, next to which floats could not resolve the tiny strain of a runny liquid.
float relax_shear(float share, inout Principal principal, inout mat3 H) {
    vec3 shear = deviator(principal.strain);
    principal.strain = share * shear + trace(principal.strain) / 3.0;
    H = pure_stretch(principal.axes, principal.strain);
    return sqrt(2.0 / 3.0) * (1.0 - share) * length(shear);
}

mat3 paste_stress(Lame lame, Principal principal, float tensile_strength) {
    float tension = min(bulk_modulus_of(lame) * trace(principal.strain), tensile_strength);
    return along_axes(principal.axes, 2.0 * lame.mu * deviator(principal.strain)) + mat3(tension);
}

// J - 1 where the tension reaches the strength.
float paste_expansion(float bulk_modulus, float tensile_strength) {
    return expm1(min(tensile_strength, bulk_modulus) / bulk_modulus);
}
