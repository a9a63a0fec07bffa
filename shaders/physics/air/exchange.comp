// Solves each cell's exchange of momentum and heat with its particles. The exchange is implicit in
// the air's velocity and temperature, so it does not overshoot however heavy the particles are.
layout(local_size_x = 128) in;

#include "physics/air/grain.glsl"

float take(int plane, uint i) {
    float sum = float_of(SUM(plane, i)) / SUM_UNITS;
    SUM(plane, i) = uvec2(0u);
    return sum;
}

// The share of a suspension's weight that the pressure bore in the last interval will not move the
// air in this one. Grains that far outweigh the air are a bed, which bears its own weight.
float borne_by_pressure(uint i, int axis, float weight) {
    const float SUSPENSION = 10.0, BED = 100.0;
    return take(PULL_SUM + axis, i) * clamp(AIR(BORNE + axis, i), 0.0, 1.0) *
           (1.0 - smoothstep(SUSPENSION, BED, weight));
}

void main() {
    OWN_CELL(i, cell)
    if (!is_in_air(cell)) {
        return;
    }
    float weight = take(DRAG_WEIGHT, i);
    for (int axis = 0; axis < DIM; axis++) {
        float own = 0.5 * (AIR(axis, i) + AIR(axis, index_above(cell, axis)));
        own -= borne_by_pressure(i, axis, weight);
        float gain = (take(VELOCITY_SUM + axis, i) - weight * own) / (1.0 + weight);
        WORK(HALFWAY + axis, i) = own + gain;
        AIR(DRAG + axis, i) = gain / seconds;
    }
    weight = take(HEAT_WEIGHT, i);
    AIR(EXCESS_TEMPERATURE, i) +=
        (KELVINS * take(HEAT_SUM, i) - weight * AIR(EXCESS_TEMPERATURE, i)) / (1.0 + weight);
    AIR(SMOKE, i) += air_properties.x * take(SMOKE_SUM, i);
}
