// Materials that heat softens.
#define SOFTENS

// A stiffness or viscosity at the point's temperature. It falls geometrically, unless infinite.
float softened(float value, bool is_viscous, uint material, Point p) {
    float from = materials[material].heat.softens_from, to = materials[material].heat.softens_to;
    float at_end = is_viscous ? materials[material].heat.log_viscosity
                              : materials[material].heat.log_stiffness;
    float progress = clamp((p.temperature - from) / (to - from), 0.0, 1.0);
    return value * (value < FLOAT_MAX ? exp(at_end * progress) : 1.0);
}
