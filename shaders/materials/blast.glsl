// The gas of an explosion. It begins with all of its energy as pressure, and expands adiabatically.
PARAM(energy, 1e4, POSITIVE, "J/kg", "the work that it can do, from its given density")
PARAM(gamma, 2, RANGE(1.1, 3), "", "how fast its pressure falls; dense gases have 2 to 3")
KEEPS_ONLY_VOLUME

// Beyond this expansion, the gas has no more work to do.
const float MOST_EXPANSION = 1e6;

// The energy that is left, per volume at rest.
float energy_density(Params m, Point p) {
    return m.density * m.energy * exp((1.0 - m.gamma) * log_volume_ratio(p.H));
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    p.H = mat3(vec3(0.0), vec3(0.0), vec3(0.0, 0.0, min(p.H[2][2], MOST_EXPANSION)));
    return mat3((1.0 - m.gamma) * energy_density(m, p));
}

float wave_speed(Params m, Point p) {
    return sqrt(m.gamma * (m.gamma - 1.0) * energy_density(m, p) / m.density);
}
