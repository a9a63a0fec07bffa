// The air's smoke and flames, for view/smoke.comp.
#include "physics/air/air.glsl"

uniform float extinction; // in m^2/kg

#define SMOKE_CELL air_spacing.x

// At a point in metres from the domain's near corner: the extinction in 1/m, and the temperature.
vec2 smoke_at(vecd x) {
    vec2 found = vec2(0.0);
    EACH_CORNER(k) {
        Corner corner = corner_around(x, k);
        found +=
            corner.weight * vec2(AIR(SMOKE, corner.index), AIR(EXCESS_TEMPERATURE, corner.index));
    }
    return vec2(extinction * max(found.x, 0.0), ambient_temperature + found.y);
}
