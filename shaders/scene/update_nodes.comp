// Runs a script's `update` on each node that has mass.
#include "numerics/dispatch.glsl"
#include "scene/force.glsl"
#include "scene/update.glsl"
#include "scene/update_node.glsl"
#include "world/node.glsl"

layout(local_size_x = 256) in;

uniform bool is_staggered;

// Defines UPDATE.
#include "generated/update.glsl"

void main() {
    uint i = thread_index();
    if (i >= node_count || node_row[i].mass == 0.0) {
        return;
    }
    NodeRow row = node_row[i];
    vec3 to_face = is_staggered ? 0.5 * vec3(notEqual(row.cell.www, ivec3(0, 1, 2))) : vec3(0.0);
    vecd position = domain_corner + (vecd(row.cell) + vecd(to_face)) * dx;
#define ZERO_CHANNEL(type, name, number) , type(0.0)
    Node before = Node(position, row.mass, vecd(row.velocity) EACH_CHANNEL(ZERO_CHANNEL));
    Node after = before;
    UPDATE(after);
    note_fault(fault_of(before, after), 0u);
    if (after.velocity != before.velocity) {
        node_row[i].velocity = widen(after.velocity);
        note_change(UPDATE_CHANGED);
    }
}
