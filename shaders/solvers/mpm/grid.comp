// The grid pass, equation (2), with a work group for each block. It takes the sums, updates the
// nodes' velocities and clears the sums. Where separate bodies or a script must come in between,
// one dispatch runs only TAKE_SUMS, and the next runs the rest.
#undef GROUP_SIZE
#if SOFTWARE
#define GROUP_SIZE LOCKSTEP
#else
#define GROUP_SIZE 32 // with two nodes each, twice as many blocks fit on a multiprocessor
#endif
layout(local_size_x = GROUP_SIZE) in;
#include "numerics/lockstep.glsl"

#define ADDS_NO_SUMS
#define NODE_ACCESS coherent
#define PENDING_BINS 1
#define PENDING_SETS uint(2 + NODE_KERNELS)
#include "solvers/mpm/contact/visits.glsl"
#include "solvers/mpm/grid/velocities.glsl"
#include "solvers/mpm/grid/window.glsl"
#include "solvers/mpm/step.glsl"
#include "world/tally.glsl"
#if NODE_KERNELS
#include "solvers/mpm/script/node_kernels.glsl"
#endif

const uint DAMPING_SET = 0u, WALL_SET = 1u, KERNEL_SET = 2u;

// The share of each node's kernel that lies in colliders, from the contact pass.
layout(std430) restrict readonly buffer node_solids {
    float in_colliders[];
};

uniform vecd gravity_gain; // g dt
uniform float damping_loss;

vecd from_damping = vecd(0.0), from_walls = vecd(0.0); // this thread's impulses

// Stores what the optional features interpolate besides velocity.
void store_means(Node node, Sums s) {
#if MIXTURE
    float liquid = s.mixture.x;
    vec2 means = liquid > 0.0 ? vec2(top_density, top_tension) * s.mixture.yz / liquid : vec2(0.0);
    nodes[mixture_index(node)] = vec4(means, vec2(liquid, s.volume - liquid) / volume_scale);
#endif
#if SURFACE_TENSION
    nodes[potential_index(node)] = vec4(0.0);
#endif
#if SOLID_MEANS
    nodes[solid_index(node)].xyz =
        vec3(s.fracture.y / max(s.fracture.x, 1e-9),
             s.strain.x > 0.0 ? s.strain.y / (strain_scale * s.strain.x) : 0.0, s.strain.x);
#endif
#if FLIP
    vecd before = s.mass > 0.0 ? s.momentum / (s.mass * velocity_scale) : vecd(0.0);
    nodes[node_index(node) + BLOCK_NODES] = vec4(widen(before), 0.0);
#endif
}

vecd mean_velocity(Sums s) {
    vecd momentum = bool(FLIP) ? s.momentum + s.impulse : s.momentum;
    return s.mass > 0.0 ? momentum / (s.mass * velocity_scale) : vecd(0.0);
}

// P / M. On a held grid, P has only impulses, which add to the node's last velocity.
vecd take_velocity(Node node, Sums s) {
    if (s.fullest > count_limit) { // a bound on mass also bounds momentum
        fail(substep, FAILED_CROWDED, NOWHERE);
    }
    store_means(node, s);
    precise vecd velocity = mean_velocity(s);
    if (bool(HOLDS) && !transfers && s.mass > 0.0) {
        velocity += vecd(nodes[node_index(node)]);
    }
#if SEPARATE_BODIES
    nodes[unmet_index(node)].xyz = widen(velocity);
#endif
    return velocity;
}

// (2) U = P / M + g dt, and then damping. The walls follow, once a window's nodes are all updated.
vecd update_node(Node node, Sums s, float share_in_solids) {
    // `precise` rounds the division before gravity is added, whether or not it is stored between.
    precise vecd velocity =
        runs(TAKE_SUMS) ? take_velocity(node, s) : vecd(nodes[node_index(node)]);
    if (runs(UPDATE_NODES) && s.mass > 0.0) {
        velocity += gravity_gain;
        from_damping -= damping_loss * s.mass * velocity;
        velocity -= damping_loss * velocity;
    }
#if COLLIDERS && MEASURES_FILL
    share_in_solids += (1.0 - share_in_solids) * in_colliders[node.slot * BLOCK_NODES + node.place];
#endif
    // The last component is the node's fill: the share of its kernel that material and solids take.
    float fill =
        runs(TAKE_SUMS) ? s.volume / volume_scale + share_in_solids : nodes[node_index(node)].w;
    nodes[node_index(node)] = vec4(widen(velocity), fill);
    return velocity;
}

// A wall leaves the three nodes of a line one way to move across it. With a mean strain each, they
// would have more constraints than that, and lock.
void share_mean_strain(Node line[3]) {
#if MEAN_STRAIN
    vec2 sum = vec2(0.0);
    for (int k = 0; k < 3; k++) {
        vec4 means = line[k].slot == NOWHERE ? vec4(0.0) : nodes[solid_index(line[k])];
        sum += means.z * vec2(means.y, 1.0);
    }
    for (int k = 0; k < 3; k++) {
        if (line[k].slot != NOWHERE && sum.y > 0.0) {
            nodes[solid_index(line[k])].y = sum.x / sum.y;
        }
    }
#endif
}

// A wall acts on lines of three nodes across it, each of which begins at a `lead` node.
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
    share_mean_strain(at);
    WallLine before = line;
    apply_wall(face, line);
    for (int k = 0; k < 3; k++) {
        from_walls += line.mass[k] * (line.velocity[k] - before.velocity[k]);
        if (at[k].slot != NOWHERE) {
            nodes[node_index(at[k])].xyz = widen(line.velocity[k]);
        }
    }
}

// A window is the nodes that one group updates beside a wall: grid/window.glsl.
#define EACH_POINT(n, size)                                                                        \
    for (uint n = gl_LocalInvocationIndex; n <= flatten(size - 1, size); n += gl_WorkGroupSize.x)

void update_window(Window w) {
    EACH_POINT(n, w.size) {
        ivecd point = w.first + unflatten(n, w.size);
        Node node = locate(w, point);
        if (node.slot != NOWHERE) {
            update_node(node, sums_at(node), bool(MEASURES_FILL) ? share_in_walls(point) : 0.0);
        }
    }
}

void apply_wall_to_window(Window w, int face) {
    ivecd lines = w.size - axis_of(face) * (w.size - 1);
    ivecd first = w.first + axis_of(face) * (wall_lead[face] - w.first);
    EACH_POINT(n, lines) {
        apply_wall_to_line(w, face, first + point_in(w, n, lines));
    }
}

// A script's kernels see the velocities that the walls have left.
void run_kernels_in_window(Window w) {
#if NODE_KERNELS
    groupMemoryBarrier();
    wait_for_group();
    EACH_POINT(n, w.size) {
        ivecd point = w.first + unflatten(n, w.size);
        Node node = locate(w, point);
        if (node.slot != NOWHERE) {
            run_kernels(node, point, amount_at(node).x, vecd(nodes[node_index(node)]));
        }
    }
#endif
}

void clear_window(Window w) {
    EACH_POINT(n, w.size) {
        Node node = locate(w, w.first + unflatten(n, w.size));
        if (node.slot != NOWHERE) {
            clear_sums(node);
        }
    }
}

// A group adds up its impulses first, since all groups add to the same few words.
void tally_group(uint set, uint source, vecd impulse) {
    clear_pending(set);
    wait_for_group();
    if (impulse != vecd(0.0)) {
        add_pending(set, impulse, 0u);
    }
    wait_for_group();
    tally_pending(set, source);
}

// An empty node needs no clearing.
void update_inner_node(Node node, Sums s) {
    vecd velocity = update_node(node, s, 0.0);
#if NODE_KERNELS
    run_kernels(node, point_of(site_in(node.slot), node.place), s.mass, velocity);
#endif
    if (runs(CLEAR_SUMS) && !s.is_empty) {
        clear_sums(node);
    }
}

void update_beside_walls(Window w) {
    update_window(w);
    if (runs(UPDATE_NODES) && w.faces != 0) {
        int faces = w.faces;
        do {
            groupMemoryBarrier();
            wait_for_group();
            apply_wall_to_window(w, findLSB(faces));
            faces &= faces - 1;
        } while (faces != 0);
    }
    run_kernels_in_window(w);
    wait_for_group();
    if (runs(CLEAR_SUMS)) {
        clear_window(w);
    }
    tally_group(WALL_SET, FROM_WALLS, from_walls);
}

void update_block(uint slot) {
#if !SOFTWARE
    // These loads are under way while the site is found.
    Node low = Node(slot, gl_LocalInvocationIndex), high = Node(slot, low.place + BLOCK_NODES / 2u);
    Sums at_low = sums_at(low), at_high = sums_at(high);
    if (is_inner(site_in(slot))) {
        update_inner_node(low, at_low);
        update_inner_node(high, at_high);
        return;
    }
#endif
    // A whole block gets a copy without divisions or searches, since walls limit a small scene.
    Window w = window_of(slot);
    if (!bool(SOFTWARE) && w.size == ivecd(BLOCK) && w.first == BLOCK * w.site.block) {
        update_beside_walls(Window(w.site, slot, w.first, ivecd(BLOCK), w.faces, true));
    } else {
        update_beside_walls(w);
    }
}

void main() {
    uint slot = group_index();
#if THIN_WALLS // only blocks near a collider have a far side in use
    if (slot >= block_count + block_visits) {
        return;
    }
    slot = slot < block_count ? slot : block_count + visits[slot - block_count].place;
#else
    if (slot >= block_count) {
        return;
    }
#endif
    update_block(slot);
#if NODE_KERNELS
    tally_group(KERNEL_SET, KERNEL_TALLY, from_kernels);
#endif
    if (damping_loss > 0.0) {
        tally_group(DAMPING_SET, FROM_DAMPING, from_damping);
    }
}
