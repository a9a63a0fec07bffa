// A particle that is hotter than the surroundings rises, as an ideal gas of its temperature would.
uniform vecd air_gravity;
uniform float air_temperature;

vecd heat_acceleration(Subject s, float t) {
    float lightness = max(1.0 - air_temperature / s.temperature, 0.0);
    return -materials[s.material].heat.buoyancy * lightness * air_gravity;
}
