// Ends a step: subtracts the pressure's gradient, fades the smoke, and applies the heaters.
layout(local_size_x = 128) in;

#include "numerics/poisson.glsl"
#include "physics/air/work.glsl"
#include "physics/heat/heaters.glsl"

uniform float smoke_lifetime;

Pair pressure_in(ivecd cell) {
    return is_in_air(cell) ? solution_in(nearest_cell(cell)) : pair_of(0.0);
}

void main() {
    OWN_CELL(i, cell)
    for (int axis = 0; axis < DIM; axis++) {
        if (has_face(cell, axis)) {
            float rise =
                rounded_difference(pressure_in(cell), pressure_in(cell - unit_along(axis)));
            AIR(axis, i) -= freedom_of(cell, axis) * rise / air_spacing[axis];
        }
    }
    AIR(PRESSURE, i) = seconds > 0.0 ? pressure_in(cell).high / seconds : 0.0;
    float held = is_in_air(cell) ? held_temperature((vecd(cell) + 0.5) * air_spacing) : 0.0;
    AIR(EXCESS_TEMPERATURE, i) =
        held > 0.0 ? held - ambient_temperature : AIR(EXCESS_TEMPERATURE, i);
    AIR(SMOKE, i) *= exp(-seconds / smoke_lifetime);
}
