// Materials that heat softens.
#define SOFTENS

// A stiffness or, if `is_viscous`, a viscosity at the point's temperature. It falls geometrically.
float softened(float value, bool is_viscous, uint material, Point p) {
    float from = materials[material].heat.softens_from, to = materials[material].heat.softens_to;
    float at_end = is_viscous ? materials[material].heat.log_viscosity
                              : materials[material].heat.log_stiffness;
    value *= value < FLOAT_MAX ? exp(at_end * clamp((p.temperature - from) / (to - from), 0.0, 1.0))
                               : 1.0;
    return value;
}
