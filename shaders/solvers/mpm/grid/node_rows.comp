// Between stages: copies the grid's nodes to rows or, if `importing`, takes their velocities back.
layout(local_size_x = 256) in;

#define NODE_ACCESS
#include "solvers/mpm/grid/velocities.glsl"
#include "world/node.glsl"
#include "world/tally.glsl"

uniform bool importing;
uniform float cell_volume;

void main() {
    OWN_ITEM(i, node_count)
    Node node = Node(i / BLOCK_NODES, i % BLOCK_NODES);
    vec3 velocity = nodes[node_index(node)].xyz;
    float mass = amount_at(node).x;
    if (importing) {
        tally_momentum(FROM_SCRIPT, mass * vecd(node_row[i].velocity - velocity));
        nodes[node_index(node)].xyz = node_row[i].velocity;
        return;
    }
    Site site = site_in(node.slot);
    ivecd cell = wrap_cell(point_of(site, node.place)) - MARGIN;
    uint order = 2u * site.field + min(layer_start(node.slot), 1u);
    node_row[i] = NodeRow(ivec4(widen(cell), order), velocity, mass / mass_scale * cell_volume);
}
