// The heaters, as in physics/heat/heater.c.
#include "numerics/wide.glsl"
#include "world/region.glsl"

struct Heater {
    uvec2 region;
    float temperature; // 0 for one that gives a power
    float power;
    uvec2 inside, near; // the sums of the claims of physics/heat/power.glsl
};

layout(std430) restrict buffer heater_list {
    Heater heaters[];
};

uniform uint heater_count;

#define EACH_HEATER(h) for (uint h = 0u; bool(HEATERS) && h < heater_count; h++)

// `x` is in metres from the domain's near corner.
float distance_to_heater(uint h, vecd x) {
    return region_at(heaters[h].region, x).w;
}

// Where several hold a place, the newest does; 0 if none.
float held_temperature(vecd x) {
    float held = 0.0;
    EACH_HEATER(h) {
        held = heaters[h].temperature > 0.0 && distance_to_heater(h, x) <= 0.0
                   ? heaters[h].temperature
                   : held;
    }
    return held;
}
