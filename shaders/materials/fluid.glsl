// A weakly compressible Newtonian liquid, with Tait's equation of state.
PARAM(bulk_modulus, AUTO, POSITIVE, "Pa", "stiffness in compression; by default, for about 1%")
PARAM(gamma, 7, RANGE(1, 20), "", "how fast it stiffens when compressed")
PARAM(tensile_strength, 0, NON_NEGATIVE, "Pa", "the tension at which it parts")
PARAM(viscosity, 0, NON_NEGATIVE, "Pa s", "resistance to shear")
PARAM(surface_tension, 0, NON_NEGATIVE, "N/m", "the tension of its free surface")
PARAM(interfacial_tension, NONE, NON_NEGATIVE, "N/m",
      "against other liquids; by default, its surface_tension")
KEEPS_ONLY_VOLUME

float fluid_pressure(Params m, Point p) {
    float pressure = m.bulk_modulus / m.gamma * expm1(-m.gamma * log_volume_ratio(p.H));
    return pressure < -m.tensile_strength ? -m.tensile_strength : pressure; // max() hides NaN
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    mat3 viscous = m.viscosity * deviator(p.L + transpose(p.L));
    return (1.0 + volume_change(p.H)) * (viscous - mat3(fluid_pressure(m, p)));
}

float wave_speed(Params m, Point p) {
    float stiffening = exp((1.0 - m.gamma) * min(log_volume_ratio(p.H), 0.0));
    return sqrt(m.bulk_modulus * stiffening / m.density);
}

float kinematic_viscosity(Params m, Point p) {
    return m.viscosity * (1.0 + volume_change(p.H)) / m.density;
}

// J - 1 where the tension reaches the strength. The equation of state gives at most K / gamma.
float max_expansion(Params m) {
    float share = m.gamma * m.tensile_strength / m.bulk_modulus;
    return expm1(-log1p(-min(share, 0.9999)) / m.gamma);
}

// The work done against the pressure: K / gamma times the integral of 1 - J^-gamma.
float energy_density(Params m, Point p) {
    float change = min(volume_change(p.H), max_expansion(m));
    float log_J = log1p(change);
    float power = m.gamma > 1.0 ? expm1((1.0 - m.gamma) * log_J) / (1.0 - m.gamma) : log_J;
    return m.bulk_modulus / m.gamma * (change - power);
}
