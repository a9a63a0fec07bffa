// The last pass of a step: each particle gains heat, burns, changes material and expands.
layout(local_size_x = 256) in;

#include "physics/heat/boundaries.glsl"
#include "physics/heat/grid.glsl"
#include "physics/heat/power.glsl"
#include "physics/heat/reactions.glsl"
#include "physics/heat/surroundings.glsl"

layout(std430) restrict readonly buffer heat_nodes {
    HeatNode nodes[];
};

uniform float seconds;

struct Neighbourhood {
    float inflow; // counts of conductance times counts of temperature
    float fill;
    bool has_blast;
};

Neighbourhood gather(Record r, uint material, uvec2 layers) {
    Stencil s = find_stencil(r);
    Neighbourhood sum = Neighbourhood(0.0, 0.0, false);
    float conductance = conductance_of(r, material);
    int own = temperature_counts(r);
    EACH_NODE(k) {
        uint node = linked_node(s, layers, k);
        if (node == NO_NODE) {
            sum.fill += weight_at(s, k); // a collider, which is not empty space
            continue;
        }
        float weight = weight_at(s, k);
        float difference = float(nodes[node].counts - own) + nodes[node].fraction;
        sum.inflow += float(link_counts(conductance, weight)) * difference;
        sum.fill += weight * nodes[node].fill;
        sum.has_blast = sum.has_blast || (weight > BLAST_WEIGHT && nodes[node].has_blast != 0u);
    }
    return sum;
}

// The heat that a particle gains in a step, in J/kg. Surfaces and the surroundings act implicitly,
// so that the temperature does not overshoot however strongly they conduct.
float gain_of(Record r, uint material, vecd x, Neighbourhood around) {
    float mass = size_of(r, material).mass, temperature = temperature_of(r);
    float per_area = seconds / (density_of(r, material) * dx);
    float gain = 4.0 * seconds / (dx * dx) *
                 (around.inflow / (conductance_scale * TEMPERATURE_COUNTS)) / mass;
    gain += seconds * (power_for(r, mass) / (mass * cell_volume));

    // The conductance to surfaces and surroundings, and the inflow through it.
    Boundaries near = boundaries_near(x, temperature);
    vec2 outer = per_area * conductivity_of(r, material) / dx * vec2(near.conductance, near.inflow);
#if COOLS
    float bare =
        per_area * bareness(around.fill / max(near.room, 1e-3)) * surface_conductance(temperature);
    outer += bare * vec2(1.0, ambient_temperature - temperature);
#endif
    return (gain + outer.y) / (1.0 + outer.x / capacity_of(r, material));
}

// The heat of the plastic work since the last update, in J/kg.
float take_plastic_heat(inout Record r, uint material) {
    float work = get_plastic_work(r);
    set_plastic_work(r, 0.0);
    return materials[material].heat.plastic_heating * work;
}

// A particle begins its new material unstrained, so its strain energy becomes heat.
void change_material(inout Record r, inout uint material, inout Pair heat) {
    uint other = burn_out(r, material);
    other = other == material ? phase_with(r, material, heat) : other;
    if (other != material) {
        Point p = point_of(r);
        float share = respond(material, p).uncracked;
        heat = plus(heat, share * elastic_energy_density(material, p) / density_of(r, material));
    }
    for (int i = 0; i < MOST_CHANGES && other != material; i++) {
        become(r, material, other);
        other = phase_with(r, material, heat);
    }
}

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r), first_material = material;
    vecd x = dx * cells_in_domain(place_of(r));
    float held = held_temperature(x), before = temperature_of(r);
    Neighbourhood around = gather(r, material, layers_of(i));
    Pair heat = plus(heat_of(r, material), gain_of(r, material, x, around));
    if (held > 0.0) {
        impose_temperature(r, material, held);
    }
    heat =
        plus(heat, take_plastic_heat(r, material) + react(r, material, seconds, around.has_blast));
    heat = held > 0.0 ? heat_of(r, material) : heat;
    if (CHANGES_MATERIAL) {
        change_material(r, material, heat);
    }
    set_heat(r, material, heat);
    if (held > 0.0) {
        impose_temperature(r, material, held);
    }
    expand(r, material, material == first_material ? temperature_of(r) - before : 0.0);
    const uint LANES_heat = LANES_temperature | LANES_excess_heat | LANES_plastic_work;
    store_record(i, r, CHANGES_MATERIAL || SWELLS ? ALL_LANES : LANES_heat);
}
