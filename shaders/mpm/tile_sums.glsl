// What a job's particles scatter, in shared memory, one plane per component. A bundle adds
// straight to the grid, and so does every job without SHARED_SUMS, when there is no room.
#include "mpm/tile.glsl"

uint fullest = 0u; // the most mass or volume that this thread has seen on a node

// Mass and volume only grow, so their total passes count_limit exactly if some addition sees it do
// so. A bound on mass also bounds momentum.
void note_growth(int before, int added) {
    fullest = max(fullest, max(uint(added), uint(before + added)));
}

// Gives the sum before.
int add_to_sum(int plane, uint index, int amount) {
    return atomicAdd(sums[index + uint(plane) * BLOCK_NODES], amount);
}

// A bundle does not wait for the answer. It adds too little to wrap a sum, so the grid pass checks.
void add_straight(int plane, uint index, int amount) {
    int before = add_to_sum(plane, index, amount);
    if (!bool(SHARED_SUMS) && (plane == MASS || plane == VOLUME)) {
        note_growth(before, amount);
    }
}

// Before each atomic whose answer is unused, NVIDIA's compiler asks whether all threads have the
// same address, which takes longer than the atomic. So the tile's answers seem to be used.
int answers = 0;
uniform int no_bits = 0;

#if BATCH > 0
#include "mpm/paired_sums.glsl"
#else
shared int tile_sums[PLANES * (bool(SHARED_SUMS) ? PLANE : 1)];

void clear_in_tile(uint at) {
    for (int plane = 0; plane < PLANES; plane++) {
        tile_sums[plane * PLANE + at] = 0;
    }
}

bool is_reached(ivecd point) {
    return true;
}

int[PLANES] sums_in_tile(int at) {
    int found[PLANES];
    for (int plane = 0; plane < PLANES; plane++) {
        found[plane] = tile_sums[plane * PLANE + at];
    }
    return found;
}

void add_to_tile(int plane, int at, int amount) {
    answers |= atomicAdd(tile_sums[plane * PLANE + at], amount);
}
#endif

bool has_tile() {
    return bool(SHARED_SUMS) && !is_bundle;
}

void open_sums() {
    for (uint at = gl_LocalInvocationIndex; has_tile() && at < PLANE; at += gl_WorkGroupSize.x) {
        clear_in_tile(at);
    }
}

// Mass and volume: what a node had, and what was added to it.
struct Flushed {
    ivec2 before, added;
};

Flushed flush_node(int corner, Node node) {
    ivecd point = BLOCK * tile_block(ivecd(0), corner) + unflatten(node.place, ivecd(BLOCK));
    int mass_before = 0, volume_before = 0, mass = 0, volume = 0;
    if (is_reached(point)) {
        int found[PLANES] = sums_in_tile(tile_index(point));
        mass = found[MASS];
        volume = found[VOLUME];
        int bits = 0;
        for (int plane = 0; plane < PLANES; plane++) {
            bits |= found[plane];
        }
        if (bits != 0) {
            uint index = sum_index(node.slot, 0, node.place);
            mass_before = add_to_sum(MASS, index, mass);
            volume_before = bool(VOLUME_CHANNEL) ? add_to_sum(VOLUME, index, volume) : mass_before;
            for (int plane = 0; plane < PLANES; plane++) {
                if (plane != MASS && plane != VOLUME) {
                    add_to_sum(plane, index, found[plane]);
                }
            }
        }
    }
    return Flushed(ivec2(mass_before, volume_before), ivec2(mass, volume));
}

void note_growth(Flushed flushed) {
    note_growth(flushed.before.x, flushed.added.x);
    note_growth(flushed.before.y, flushed.added.y);
}

// Two nodes at a time, so that their answers are waited for together.
void flush_sums() {
    const uint PAIRS_OF_NODES = uint(CORNER_PAIRS) * BLOCK_NODES;
    for (uint n = gl_LocalInvocationIndex; n < PAIRS_OF_NODES; n += gl_WorkGroupSize.x) {
        int pair = int(n / BLOCK_NODES);
        uvec2 slots = tile_slots(pair);
        Flushed low = flush_node(2 * pair, Node(slots.x, n % BLOCK_NODES));
        Flushed high = flush_node(2 * pair + 1, Node(slots.y, n % BLOCK_NODES));
        note_growth(low);
        note_growth(high);
    }
}

void close_sums(int substep) {
    if (has_tile()) {
        flush_sums();
    }
    if (fullest > count_limit || (answers & no_bits) != 0) {
        fail(substep, FAILED_CROWDED, get_id(load_record(jobs[own_job].first)));
    }
}
