// Sums the particles' drag, heat and smoke into the air's cells, for exchange.comp.
layout(local_size_x = 256) in;

#include "physics/air/grain.glsl"

void add(int plane, uint cell, float amount) {
    ADD_WIDE(SUM(plane, cell), wide_of(SUM_UNITS * amount))
}

// The smoke that a burning particle gives off, as a share of its mass.
float smoke_of(Record r, uint material) {
    bool burns = temperature_of(r) >= materials[material].heat.ignition_temperature;
    float burnt = min(materials[material].heat.burn_rate * heat_seconds, 1.0);
    return burns ? materials[material].heat.smoke * burnt : 0.0;
}

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r);
    Grain grain = grain_of(r, material);
    vecd pull = pull_on(r), velocity = dragged_velocity(r, grain, pull);
    float capacity = grain.heating * capacity_of(r, material) / air_properties.w;
    EACH_CORNER(k) {
        Corner corner = drag_corner(grain.stencil, k);
        float weight = corner.weight * grain.mass * grain.drag * seconds;
        add(DRAG_WEIGHT, corner.index, weight);
        for (int axis = 0; axis < DIM; axis++) {
            add(VELOCITY_SUM + axis, corner.index, weight * velocity[axis]);
            add(PULL_SUM + axis, corner.index, weight * seconds * pull[axis]);
        }
        if (bool(HAS_HEAT)) {
            Corner open = open_corner(grain.stencil, k);
            float mass = open.weight * grain.mass;
            add(HEAT_WEIGHT, open.index, mass * capacity);
            add(HEAT_SUM, open.index,
                mass * capacity * (temperature_of(r) - ambient_temperature) / KELVINS);
            // In a gap that is too narrow to hold a cell of air, no cell is open.
            Corner smoky =
                grain.stencil.open != 0u || grain.stencil.fallback != NO_CELL ? open : corner;
            add(SMOKE_SUM, smoky.index, smoky.weight * grain.mass * smoke_of(r, material));
        }
    }
}
