// The heaters, which physics/heat/heater.c uploads.
#include "numerics/wide.glsl"
#include "physics/heat/shared.h"
#include "world/region.glsl"

layout(std430) restrict buffer heater_list {
    HeaterRow heaters[];
};

uniform uint heater_count;

#define EACH_HEATER(h) for (uint h = 0u; bool(HEATERS) && h < heater_count; h++)

// The temperature of the newest heater around `x`, or 0. `x` is in metres from the domain's corner.
float held_temperature(vecd x) {
    float held = 0.0;
    EACH_HEATER(h) {
        bool holds = heaters[h].temperature > 0.0 && region_at(heaters[h].region, x).w <= 0.0;
        held = holds ? heaters[h].temperature : held;
    }
    return held;
}
