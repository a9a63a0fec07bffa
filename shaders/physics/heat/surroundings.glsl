// The heat that a bare surface loses to empty space.
uniform float ambient_temperature, heat_transfer, emissivity;

const float STEFAN_BOLTZMANN = 5.670374e-8;

// In W/(m^2 K), by convection and radiation together.
float surface_conductance(float temperature) {
    vec2 both = vec2(temperature, ambient_temperature);
    return heat_transfer + emissivity * STEFAN_BOLTZMANN * dot(both, both) * (both.x + both.y);
}

// A particle's bare area times dx over its volume, from the fill around it. Disorder lowers the
// fill by a few percent, which must not count. Across a flat surface, the result integrates to 1.
float bareness(float fill) {
    return max(0.9 - fill, 0.0) / 0.165;
}
