// The first pass of a step: each node sums its links' conductances, and those times temperature.
layout(local_size_x = 256) in;

#include "physics/heat/grid.glsl"
#include "physics/heat/heaters.glsl"

layout(std430) restrict buffer heat_sums {
    uint sums[];
};

void add_wide(uint node, uint plane, uint high, uint low) {
    uint at = sum_index(node, plane), carry;
    uaddCarry(atomicAdd(sums[at], low), low, carry);
    if (high + carry != 0u) {
        atomicAdd(sums[at + BLOCK_NODES], high + carry);
    }
}

// Until it has doubled its volume, a blast sets off the explosive that it touches.
bool is_fresh_blast(Record r, uint material) {
    return bool(EXPLODES) && materials[material].heat.is_blast && get_strain_zz(r) < 1.0;
}

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r);
    Stencil s = find_stencil(r);

    // A particle that a heater holds has no links, since the heater's surface conducts for it.
    bool is_held = held_temperature(dx * cells_in_domain(place_of(r))) > 0.0;
    float conductance = is_held ? 0.0 : conductance_of(r, material);
    float fill = FILL_COUNTS * size_of(r, material).share;
    uint temperature = uint(temperature_counts(r));
    uvec2 layers = layers_of(i);
    EACH_NODE(k) {
        uint node = linked_node(s, layers, k);
        if (node == NO_NODE) {
            continue;
        }
        uint counts = link_counts(conductance, weight_at(s, k)), high, low;
        if (counts != 0u) {
            umulExtended(counts, temperature, high, low);
            add_wide(node, CONDUCTANCE, 0u, counts);
            add_wide(node, WEIGHTED, high, low);
        }
        if (bool(COOLS)) {
            atomicAdd(sums[sum_index(node, FILL)], link_counts(fill, weight_at(s, k)));
        }
        if (is_fresh_blast(r, material) && weight_at(s, k) > BLAST_WEIGHT) {
            sums[sum_index(node, BLAST)] = 1u;
        }
    }
}
