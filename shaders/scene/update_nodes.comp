// Runs a script's `update` on each node that has mass.
#include "numerics/dispatch.glsl"
#include "scene/force.glsl"
#include "scene/update.glsl"
#include "world/node.glsl"

layout(local_size_x = 256) in;

uniform bool is_staggered;

struct Node {
    vecd position;
    float mass;
    vecd velocity;
};

// Defines UPDATE.
#include "generated/update.glsl"

void main() {
    uint i = thread_index();
    if (i >= node_count || node_row[i].mass == 0.0) {
        return;
    }
    NodeRow row = node_row[i];
    vec3 to_face = is_staggered ? 0.5 * vec3(notEqual(row.cell.www, ivec3(0, 1, 2))) : vec3(0.0);
    Node before =
        Node(domain_corner + (vecd(row.cell) + vecd(to_face)) * dx, row.mass, vecd(row.velocity));
    Node after = before;
    UPDATE(after);
    fault_if(!is_finite(dot(abs(after.velocity), vecd(1.0))), FAULT_NOT_FINITE, 0u);
    fault_if(differs(widen(after.position), widen(before.position)) || after.mass != before.mass,
             FAULT_NOT_VELOCITY, 0u);
    if (after.velocity != before.velocity) {
        node_row[i].velocity = widen(after.velocity);
        note_change(UPDATE_CHANGED);
    }
}
