// The grid pass, one work group per active block: takes the sums, turns momentum into velocity,
// applies gravity, damping and the walls, and zeroes the sums. Where something must come in
// between, one run is only `taking`, and the next does the rest.
#undef GROUP_SIZE
#if SOFTWARE
#define GROUP_SIZE LOCKSTEP
#else
#define GROUP_SIZE 64
#endif
layout(local_size_x = GROUP_SIZE) in;
#include "numerics/lockstep.glsl"

#define ADDS_NO_SUMS
#define NODE_ACCESS coherent
#define PENDING_BINS 1
#define PENDING_SETS 1u
#include "mpm/velocities.glsl"
#include "mpm/visits.glsl"
#include "mpm/window.glsl"
#include "sim/tally.glsl"

// As in solvers/mpm/passes.h.
uniform uint parts;
#define taking ((parts & 1u) != 0u)
#define updating ((parts & 2u) != 0u)
#define clearing ((parts & 4u) != 0u)

// The share of each node's kernel that lies in colliders, from mpm/contact.comp.
layout(std430) restrict readonly buffer node_solids {
    float in_colliders[];
};

uniform vecd gravity_gain; // over this substep
uniform float damping_loss;

vec4 mixture_at(Node node) {
    float liquid = sum_at(node, LIQUID);
    vec2 sums = vec2(top_density * sum_at(node, DENSITY), top_tension * sum_at(node, TENSION));
    return vec4(liquid > 0.0 ? sums / liquid : vec2(0.0),
                vec2(liquid, sum_at(node, VOLUME) - liquid) / volume_scale);
}

vecd take_velocity(Node node, float mass) {
#if MIXTURE
    nodes[mixture_index(node)] = mixture_at(node);
#endif
#if SURFACE_TENSION
    nodes[potential_index(node)] = vec4(0.0);
#endif
#if FRACTURE
    nodes[damage_index(node)].x = sum_at(node, DAMAGE) / max(sum_at(node, BRITTLE), 1e-9);
#endif
#if FLIP
    vecd before = mass > 0.0 ? vector_at(node, 0) / (mass * velocity_scale) : vecd(0.0);
    nodes[node_index(node) + BLOCK_NODES] = vec4(widen(before), 0.0);
#endif
    return scattered_velocity(node, mass);
}

vecd damped = vecd(0.0), from_walls = vecd(0.0); // this thread's impulses

void update_node(Node node, float share_in_solids) {
    vec2 amount = amount_at(node);
    // So that the division is rounded before gravity is added, whether or not it is stored.
    precise vecd velocity = taking ? take_velocity(node, amount.x) : vecd(nodes[node_index(node)]);
    if (updating && amount.x > 0.0) {
        velocity += gravity_gain;
        damped -= damping_loss * amount.x * velocity;
        velocity -= damping_loss * velocity;
    }
#if COLLIDERS && CORRECT_VOLUME
    share_in_solids += (1.0 - share_in_solids) * in_colliders[node.slot * BLOCK_NODES + node.place];
#endif
    float fill = taking ? amount.y / volume_scale + share_in_solids : nodes[node_index(node)].w;
    nodes[node_index(node)] = vec4(widen(velocity), fill);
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
    WallLine before = line;
    apply_wall(face, line);
    for (int k = 0; k < 3; k++) {
        from_walls += line.mass[k] * (line.velocity[k] - before.velocity[k]);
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

void update_block(Window w) {
    if (!bool(SOFTWARE) && is_plain(w)) {
        Node node = Node(w.slot, gl_LocalInvocationIndex);
        update_node(node, 0.0);
        if (clearing) {
            clear_sums(node);
        }
        return;
    }
    update_window(w);
    if (updating && w.faces != 0) {
        int faces = w.faces;
        do {
            groupMemoryBarrier();
            wait_for_group();
            apply_wall_to_window(w, findLSB(faces));
            faces &= faces - 1;
        } while (faces != 0);
    }
    wait_for_group();
    if (clearing) {
        clear_window(w);
    }
    tally_momentum(FROM_WALLS, from_walls);
}

void main() {
    uint slot = group_index();
#if THIN_WALLS
    if (slot >= block_count + block_visits) {
        return;
    }
    slot = slot < block_count ? slot : block_count + visits[slot - block_count].place;
#else
    if (slot >= block_count) {
        return;
    }
#endif
    update_block(window_of(slot));
    if (damping_loss > 0.0) {
        clear_pending(0u);
        wait_for_group();
        add_pending(0u, damped, 0u);
        wait_for_group();
        tally_pending(0u, FROM_DAMPING);
    }
}
