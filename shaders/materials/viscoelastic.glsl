// Maxwell's liquid in a viscous solvent: it bounces when struck, and flows when left alone.
#include "lib/paste.glsl"

PARAM(shear_modulus, 1e4, POSITIVE, "Pa", "stiffness in sudden shear")
PARAM(relaxation_time, 1, POSITIVE, "s", "the time in which a held shear stress falls to 1/e")
PARAM(viscosity, 0, NON_NEGATIVE, "Pa s", "the solvent's viscosity; slow flow adds modulus * time")
PARAM(bulk_modulus, AUTO, POSITIVE, "Pa", "stiffness in compression; by default, for about 1%")
PARAM(tensile_strength, NONE, NON_NEGATIVE, "Pa", "the mean tension at which it parts")
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")

mat3 kirchhoff_stress(Params m, inout Point p) {
    Principal principal = principal_strain(p.H);
    float share = m.relaxation_time / (m.relaxation_time + p.dt);
    p.plastic_strain += relax_shear(share, principal, p.H);
    mat3 viscous = exp(trace(principal.strain)) * m.viscosity * deviator(p.L + transpose(p.L));
    Lame lame = paste_lame(m.bulk_modulus, m.shear_modulus);
    return viscous + paste_stress(lame, principal, m.tensile_strength);
}

float kinematic_viscosity(Params m, Point p) {
    return m.viscosity * max(1.0 + volume_change(p.H), 0.0) / m.density;
}

float wave_speed(Params m, Point p) {
    return hencky_wave_speed(paste_lame(m.bulk_modulus, m.shear_modulus), p.H, m.density);
}

float max_expansion(Params m) {
    return paste_expansion(m.bulk_modulus, m.tensile_strength);
}

float energy_density(Params m, Point p) {
    return hencky_energy(paste_lame(m.bulk_modulus, m.shear_modulus), p.H);
}
