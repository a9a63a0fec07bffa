// Enters the blocks that the particles reach, and finds what the steps of heat are chosen from.
layout(local_size_x = 256) in;

#include "numerics/greatest.glsl"
#include "physics/heat/grid.glsl"
#include "physics/heat/power.glsl"
#include "physics/heat/surroundings.glsl"

// As in physics/heat/passes.h. Floats that are not negative order like their bits.
const int IS_PRIMED = 0, UNSOUND_ID = 1, SPEED = 2, TOP_CONDUCTANCE = 3, PACE = 4, TOO_COLD = 5,
          TOO_HOT = 6;
layout(std430) restrict buffer heat_survey {
    uint blocks, table_full;
    uint greatest[7];
};

uniform vec2 sound_range;

// The share of its lead over the nodes that a particle may lose in a step; beyond 1 it would
// overshoot. Cooling and burning are only right to about half of theirs.
const float EVENING = 0.9, COOLING = 0.02, BURNING = 0.05;

void enter_blocks(Stencil s) {
    for (int corner = 0; corner < 1 << DIM; corner++) {
        if (reaches_corner(s, corner)) {
            ivecd block = corner_block(s, corner);
            bool is_new;
            uint entry = enter_number(flatten(block, block_span), probe_of(block), is_new);
            if (is_new) {
                entries[entry].y = atomicAdd(blocks, 1u);
            } else if (entry == NO_ENTRY) {
                table_full = 1u;
            }
        }
    }
}

// The conductance and the pace of a particle, if it were of that material.
vec2 needs_as(Record r, uint material, float mass) {
    float density = density_of(r, material), conductivity = conductivity_of(r, material);
    float capacity = density * capacity_of(r, material) * dx;
    float cooling = bareness(0.0) * surface_conductance(temperature_of(r));
    float pace = max(4.0 * conductivity / (dx * EVENING), cooling / COOLING) / capacity;
    bool burns = materials[material].heat.fuel_heat > 0.0;
    return vec2(conductivity * mass / density * float(1 << DIM),
                max(pace, burns ? materials[material].heat.burn_rate / BURNING : 0.0));
}

// It may change before the next survey, at most twice to speak of.
vec2 needs_of(Record r, uint material) {
    float mass = size_of(r, material).mass;
    vec2 needs = needs_as(r, material, mass);
    Record plain = empty_record();
    set_temperature(plain, temperature_of(r));
    uvec3 next = uvec3(material);
    for (int turn = 0; CHANGES_MATERIAL && turn < 2; turn++) {
        next = uvec3(materials[next.x].heat.warmer, materials[next.y].heat.colder,
                     materials[next.z].heat.spent);
        needs = max(max(needs, needs_as(plain, next.x, mass)),
                    max(needs_as(plain, next.y, mass), needs_as(plain, next.z, mass)));
    }
    return needs;
}

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    Record r = load_record(i);
    uint material = material_of(r);
    float temperature = temperature_of(r);
    bool is_sound = is_finite(temperature + float(excess_of(r))) && temperature > sound_range.x &&
                    temperature <= sound_range.y;
    uvec2 needs = floatBitsToUint(needs_of(r, material));
    enter_blocks(stencil_of(r));
    RAISE(greatest[IS_PRIMED], uint(bool(EXPLODES) && materials[material].heat.is_explosive))
    RAISE(greatest[UNSOUND_ID], is_sound ? 0u : ~get_id(r))
    RAISE_SIZE(greatest[SPEED], length(get_velocity(r)))
    RAISE(greatest[TOP_CONDUCTANCE], needs.x)
    RAISE(greatest[PACE], needs.y)
    RAISE(greatest[TOO_COLD],
          temperature < materials[material].heat.lacks_below ? material + 1u : 0u)
    RAISE(greatest[TOO_HOT],
          temperature > materials[material].heat.lacks_above ? material + 1u : 0u)
    EACH_HEATER(h) {
        if (heaters[h].power != 0.0) {
            vec2 claims = claims_on(h, r, size_of(r, material).mass);
            ADD_WIDE(heaters[h].inside, wide_of(claims.x))
            ADD_WIDE(heaters[h].near, wide_of(claims.y))
        }
    }
}
