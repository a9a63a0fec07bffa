// What a job's particles scatter, in shared memory, one plane per component. A bundle adds
// straight to the grid, and so does every job without SHARED_SUMS, when there is no room.
#include "solvers/mpm/tile.glsl"

// Before each atomic whose answer is unused, NVIDIA's compiler asks whether all threads have the
// same address, which takes longer than the atomic. So the tile's answers seem to be used.
int answers = 0;
uniform int no_bits = 0;

#if BATCH > 0
#include "solvers/mpm/paired_sums.glsl"
#else
shared int tile_sums[PLANES * (bool(SHARED_SUMS) ? PLANE : 1) + TILE_PADDING];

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

void flush_node(int corner, Node node) {
    ivecd point = BLOCK * tile_block(ivecd(0), corner) + unflatten(node.place, ivecd(BLOCK));
    if (!is_reached(point)) {
        return;
    }
    int found[PLANES] = sums_in_tile(tile_index(point));
    int bits = 0;
    for (int plane = 0; plane < PLANES; plane++) {
        bits |= found[plane];
    }
    if (bits != 0) {
        for (int plane = 0; plane < PLANES; plane++) {
            add_to_sum(plane, sum_index(node.slot, 0, node.place), found[plane]);
        }
    }
}

// A pair of blocks at a time, since one load gives both slots.
void flush_sums() {
    const uint PAIRS_OF_NODES = uint(CORNER_PAIRS) * BLOCK_NODES;
    for (uint n = gl_LocalInvocationIndex; n < PAIRS_OF_NODES; n += gl_WorkGroupSize.x) {
        int pair = int(n / BLOCK_NODES);
        uvec2 slots = tile_slots(pair);
        flush_node(2 * pair, Node(slots.x, n % BLOCK_NODES));
        flush_node(2 * pair + 1, Node(slots.y, n % BLOCK_NODES));
    }
}

void close_sums() {
    if (has_tile()) {
        flush_sums();
    }
    if ((answers & no_bits) != 0) {
        add_to_sum(0, 0u, answers);
    }
}
