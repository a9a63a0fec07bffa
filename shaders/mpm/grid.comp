// The grid pass, one work group per active block: takes and zeroes the sums, turns momentum into
// velocity, and applies gravity, damping and the walls.
layout(local_size_x = 64) in;

#define NODE_ACCESS coherent
#include "mpm/window.glsl"
#include "numerics/dispatch.glsl"

uniform uint block_count;
uniform vecd gravity_gain; // over this substep
uniform float damping_loss;

void update_node(Node node, float share_in_solids) {
    vec2 amount = amount_at(node);
    vecd velocity = vecd(0.0);
    if (amount.x > 0.0) {
        velocity = momentum_at(node) / (amount.x * velocity_scale) + gravity_gain;
        velocity -= damping_loss * velocity;
    }
    nodes[node_index(node)] = vec4(widen(velocity), amount.y / volume_scale + share_in_solids);
}

void apply_wall_to_line(Window w, int face, ivecd lead) {
    WallLine line;
    Node at[3];
    for (int k = 0; k < 3; k++) {
        at[k] = locate(w, lead - k * inward(face) * axis_of(face));
        bool exists = at[k].slot != NOWHERE;
        vec2 amount = exists ? amount_at(at[k]) : vec2(0.0);
        line.velocity[k] = exists ? vecd(nodes[node_index(at[k])]) : vecd(0.0);
        line.mass[k] = amount.x;
        line.volume[k] = amount.y;
    }
    apply_wall(face, line);
    for (int k = 0; k < 3; k++) {
        if (at[k].slot != NOWHERE) {
            nodes[node_index(at[k])].xyz = widen(line.velocity[k]);
        }
    }
}

#define EACH_POINT(n, size)                                                                        \
    for (uint n = gl_LocalInvocationIndex; n <= flatten(size - 1, size); n += gl_WorkGroupSize.x)

void update_window(Window w) {
    EACH_POINT(n, w.size) {
        ivecd point = w.first + unflatten(n, w.size);
        Node node = locate(w, point);
        if (node.slot != NOWHERE) {
            update_node(node, bool(CORRECT_VOLUME) ? share_in_walls(point) : 0.0);
        }
    }
}

void apply_wall_to_window(Window w, int face) {
    ivecd lines = w.size - axis_of(face) * (w.size - 1);
    ivecd first = w.first + axis_of(face) * (wall_lead[face] - w.first);
    EACH_POINT(n, lines) {
        apply_wall_to_line(w, face, first + unflatten(n, lines));
    }
}

void clear_window(Window w) {
    EACH_POINT(n, w.size) {
        Node node = locate(w, w.first + unflatten(n, w.size));
        if (node.slot != NOWHERE) {
            clear_sums(node);
        }
    }
}

void main() {
    if (group_index() >= block_count) {
        return;
    }
    Window w = window_of(group_index());
    if (is_plain(w)) {
        Node node = Node(w.slot, gl_LocalInvocationIndex);
        update_node(node, 0.0);
        clear_sums(node);
        return;
    }
    update_window(w);
    for (int faces = w.faces; faces != 0; faces &= faces - 1) {
        memoryBarrierBuffer();
        barrier();
        apply_wall_to_window(w, findLSB(faces));
    }
    barrier();
    clear_window(w);
}
