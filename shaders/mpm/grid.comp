// The grid pass, one work group per active block: takes and zeroes the sums, turns momentum into
// velocity, and applies gravity, damping and the walls.
layout(local_size_x = 64) in;

#include "lib/dispatch.glsl"
#include "mpm/sums.glsl"
#include "mpm/walls.glsl"

uniform uint block_count;
uniform vecd gravity_gain; // over this substep
uniform float damping_loss;

// The group's nodes: its block, less or more the up to two layers that belong with a wall.
const int WINDOW_NODES = (BLOCK + 2) * (BLOCK + 2) * (DIM == 3 ? BLOCK + 2 : 1);
shared vecd window_velocity[WINDOW_NODES];
shared vec2 window_amount[WINDOW_NODES]; // mass and volume, in counts

struct Window {
    ivecd block;
    uint slot;
    ivecd first;
    ivecd size;
    uint count;
};

Window window_of(uint slot) {
    Window w;
    w.slot = slot;
    w.block = unflatten(block_in_slot[slot], block_span);
    w.count = 1u;
    for (int axis = 0; axis < DIM; axis++) {
        w.first[axis] = boundary_clear_of_walls(axis, BLOCK * w.block[axis]);
        w.size[axis] = boundary_clear_of_walls(axis, BLOCK * (w.block[axis] + 1)) - w.first[axis];
        w.count *= uint(w.size[axis]);
    }
    return w;
}

// The node's slot, which may be NOWHERE, and its place in that block.
uvec2 locate(Window w, ivecd node) {
    uint slot = w.slot;
    if (node / BLOCK != w.block) {
        slot = find_slot(node / BLOCK);
    }
    return uvec2(slot, flatten(node % BLOCK, ivecd(BLOCK)));
}

float take_plane(uvec2 at, int plane) {
    uint index = sum_index(at.x, plane, at.y);
    int sum = sums[index];
    sums[index] = 0;
    return float(sum);
}

float take_sum(uvec2 at, int channel) {
    float sum = take_plane(at, channel);
    return bool(WIDE_SUMS) ? sum + take_plane(at, CHANNELS + channel) / fine_scale : sum;
}

void update_node(uint n, uvec2 at) {
    vecd velocity = vecd(0.0);
    vec2 amount = vec2(0.0);
    if (at.x != NOWHERE) {
        for (int axis = 0; axis < DIM; axis++) {
            velocity[axis] = take_sum(at, axis);
        }
        amount.x = take_sum(at, MASS);
        amount.y = bool(VOLUME_CHANNEL) ? take_sum(at, VOLUME) : amount.x;
        velocity = amount.x > 0.0 ? velocity / (amount.x * velocity_scale) + gravity_gain : vecd(0.0);
    }
    window_velocity[n] = velocity - damping_loss * velocity;
    window_amount[n] = amount;
}

// A bit for each wall whose lead is in the window.
int walls_in(Window w) {
    int faces = 0;
    for (int face = 0; face < FACES; face++) {
        int lead = wall_lead[face] - w.first[face / 2];
        bool inside = wall_kind[face] != WALL_OPEN && lead >= 0 && lead < w.size[face / 2];
        faces |= int(inside) << face;
    }
    return faces;
}

void apply_wall_to_window(Window w, int face) {
    ivecd normal = ivecd(equal(ivecd(face / 2), ivecd(ivec3(0, 1, 2))));
    ivecd lines = w.size - normal * (w.size - 1);
    int stride = -inward(face) * int(flatten(normal, w.size));
    uint count = flatten(lines - 1, lines) + 1u;
    for (uint n = gl_LocalInvocationIndex; n < count; n += gl_WorkGroupSize.x) {
        int lead = int(flatten(unflatten(n, lines) + normal * (wall_lead[face] - w.first), w.size));
        WallLine line;
        for (int k = 0; k < 3; k++) {
            line.velocity[k] = window_velocity[lead + k * stride];
            line.mass[k] = window_amount[lead + k * stride].x;
            line.volume[k] = window_amount[lead + k * stride].y;
        }
        apply_wall(face, line);
        for (int k = 0; k < 3; k++) {
            window_velocity[lead + k * stride] = line.velocity[k];
        }
    }
}

void main() {
    Window w = window_of(min(group_index(), block_count - 1u));
    bool is_surplus = group_index() >= block_count;
    uint count = is_surplus ? 0u : w.count;
    for (uint n = gl_LocalInvocationIndex; n < count; n += gl_WorkGroupSize.x) {
        update_node(n, locate(w, w.first + unflatten(n, w.size)));
    }
    barrier();
    for (int faces = is_surplus ? 0 : walls_in(w); faces != 0; faces &= faces - 1) {
        apply_wall_to_window(w, findLSB(faces));
        barrier();
    }
    for (uint n = gl_LocalInvocationIndex; n < count; n += gl_WorkGroupSize.x) {
        ivecd node = w.first + unflatten(n, w.size);
        uvec2 at = locate(w, node);
        float fill = bool(CORRECT_VOLUME) ? window_amount[n].y / volume_scale + share_in_walls(node) : 0.0;
        if (at.x != NOWHERE) {
            nodes[at.x * BLOCK_NODES + at.y] = vec4(widen(window_velocity[n]), fill);
        }
    }
}
