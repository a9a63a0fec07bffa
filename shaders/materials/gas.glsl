// An ideal gas that exchanges no heat: its pressure is rest_pressure * J^-gamma at 293.15 K,
// and grows in proportion to the temperature that it has at its given density.
PARAM(rest_pressure, 101325, POSITIVE, "Pa", "absolute, at the given density and 293.15 K")
PARAM(gamma, 1.4, RANGE(1, 3), "", "the ratio of its heat capacities; 1 holds its temperature")
PARAM(ambient_pressure, 0, NON_NEGATIVE, "Pa",
      "the pressure of empty space, down to which it expands")
PARAM(viscosity, 0, NON_NEGATIVE, "Pa s", "resistance to shear")
FILLS_SPACE

float warm_pressure(Params m, Point p) {
    return m.rest_pressure * (p.temperature / ROOM_TEMPERATURE);
}

float excess_pressure(Params m, Point p) {
    float gain = warm_pressure(m, p) * expm1(-m.gamma * log_volume_ratio(p.H));
    float excess = gain + (warm_pressure(m, p) - m.ambient_pressure);
    return excess < 0.0 ? 0.0 : excess; // max() hides NaN
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    mat3 viscous = m.viscosity * deviator(p.L + transpose(p.L));
    return (1.0 + volume_change(p.H)) * (viscous - mat3(excess_pressure(m, p)));
}

float wave_speed(Params m, Point p) {
    float heating = exp((1.0 - m.gamma) * log_volume_ratio(p.H));
    return sqrt(m.gamma * warm_pressure(m, p) * heating / m.density);
}

float kinematic_viscosity(Params m, Point p) {
    return m.viscosity * (1.0 + volume_change(p.H)) / m.density;
}

// The work done on the gas since it had its given density.
float energy_density(Params m, Point p) {
    float log_J = log_volume_ratio(p.H);
    if (m.ambient_pressure > 0.0) {
        log_J = min(log_J, log(warm_pressure(m, p) / m.ambient_pressure) / m.gamma);
    }
    float power = m.gamma > 1.0 ? expm1((1.0 - m.gamma) * log_J) / (1.0 - m.gamma) : log_J;
    return m.ambient_pressure * expm1(log_J) - warm_pressure(m, p) * power;
}
