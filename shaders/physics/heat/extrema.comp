// Allocates the blocks that the particles reach, finds the extrema that set the step of heat, and
// sums the particles' weights for the heaters' power.
layout(local_size_x = 256) in;

#include "numerics/greatest.glsl"
#include "physics/heat/grid.glsl"
#include "physics/heat/power.glsl"
#include "physics/heat/surroundings.glsl"

layout(std430) restrict buffer heat_extrema {
    HeatExtrema extrema;
};

// Limits on one step: the share of its difference from its nodes that a particle loses, which would
// overshoot beyond 1; and the shares of cooling and burning, whose error is about half the share.
const float MOST_CONDUCTED = 0.9, MOST_COOLED = 0.02, MOST_BURNT = 0.05;

void enter_blocks(Stencil s) {
    EACH_CORNER(corner) {
        if (reaches_corner(s, corner)) {
            ivecd block = corner_block(s, corner);
            bool is_new;
            uint entry = enter_number(flatten(block, block_span), probe_of(block), is_new);
            if (is_new) {
                entries[entry].y = atomicAdd(extrema.blocks, 1u);
            } else if (entry == NO_ENTRY) {
                extrema.table_full = 1u;
            }
        }
    }
}

// The conductance of a cell full of such particles, and the steps that they need in a second.
vec2 limits_as(Record r, uint material, float mass) {
    float density = density_of(r, material), conductivity = conductivity_of(r, material);
    float capacity = density * capacity_of(r, material) * dx;
    float cooling = bareness(0.0) * surface_conductance(temperature_of(r));
    float rate = max(4.0 * conductivity / (dx * MOST_CONDUCTED), cooling / MOST_COOLED) / capacity;
    bool burns = materials[material].heat.fuel_heat > 0.0;
    return vec2(conductivity * mass / density * float(1 << DIM),
                max(rate, burns ? materials[material].heat.burn_rate / MOST_BURNT : 0.0));
}

// Allows for two changes of material before this pass runs again.
vec2 limits_of(Record r, uint material) {
    float mass = size_of(r, material).mass;
    vec2 limits = limits_as(r, material, mass);
    Record plain = empty_record();
    set_temperature(plain, temperature_of(r));
    uvec3 next = uvec3(material);
    for (int change = 0; CHANGES_MATERIAL && change < 2; change++) {
        next = uvec3(materials[next.x].heat.warmer, materials[next.y].heat.colder,
                     materials[next.z].heat.spent);
        limits = max(max(limits, limits_as(plain, next.x, mass)),
                     max(limits_as(plain, next.y, mass), limits_as(plain, next.z, mass)));
    }
    return limits;
}

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r);
    float temperature = temperature_of(r);
    bool is_sound = is_finite(temperature + pair_of64(get_excess_heat(r)).high) &&
                    temperature > COLDEST && temperature <= HOTTEST;
    uvec2 limits = floatBitsToUint(limits_of(r, material));
    enter_blocks(stencil_of(r));
    RAISE(extrema.has_explosive, uint(bool(EXPLODES) && materials[material].heat.is_explosive))
    RAISE(extrema.unsound_id, is_sound ? 0u : ~get_id(r))
    RAISE_SIZE(extrema.speed, length(get_velocity(r)))
    RAISE(extrema.conductance, limits.x)
    RAISE(extrema.step_rate, limits.y)
    uint id = material + 1u;
    RAISE(extrema.stuck_material[0], temperature < materials[material].heat.stuck_below ? id : 0u)
    RAISE(extrema.stuck_material[1], temperature > materials[material].heat.stuck_above ? id : 0u)
    EACH_HEATER(h) {
        if (heaters[h].power != 0.0) {
            vec2 weights = power_weights(h, r, size_of(r, material).mass);
            ADD_WIDE(heaters[h].inside, wide_of(weights.x))
            ADD_WIDE(heaters[h].nearby, wide_of(weights.y))
        }
    }
}
