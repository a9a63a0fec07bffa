// What a job's particles scatter, in shared memory, one plane per component. Without SHARED_SUMS
// there is no room for that, and it goes straight to the grid.
#include "mpm/tile.glsl"
#include "sim/status.glsl"

uniform uint count_limit; // of a node's mass or volume

// Mass and volume only grow, so their total passes the limit exactly if some addition sees it do
// so. A bound on mass also bounds momentum.
bool overfills(uint index, int plane, int sum) {
    int before = atomicAdd(sums[index + uint(plane) * BLOCK_NODES], sum);
    return (plane == MASS || plane == VOLUME) && max(uint(sum), uint(before + sum)) > count_limit;
}

bool has_overfilled = false;

#if BATCH > 0
#include "mpm/paired_sums.glsl"
#elif SHARED_SUMS
shared int tile_sums[PLANES * PLANE];

void clear_in_tile(uint at) {
    for (int plane = 0; plane < PLANES; plane++) {
        tile_sums[plane * PLANE + at] = 0;
    }
}

int[PLANES] sums_in_tile(int at) {
    int found[PLANES];
    for (int plane = 0; plane < PLANES; plane++) {
        found[plane] = tile_sums[plane * PLANE + at];
    }
    return found;
}

void add_to_tile(int plane, int at, int amount) {
    atomicAdd(tile_sums[plane * PLANE + at], amount);
}
#endif

#if SHARED_SUMS
void open_sums(uint job) {
    for (uint at = gl_LocalInvocationIndex; at < PLANE; at += gl_WorkGroupSize.x) {
        clear_in_tile(at);
    }
}

void flush_sums(uint job) {
#if BATCH > 0
    uint unreached = ~tile_reach;
#endif
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
#if BATCH > 0
        if ((reach_bits(nth_point(n)) & unreached) != 0u) {
            continue;
        }
#endif
        int found[PLANES] = sums_in_tile(tile_index(nth_point(n)));
        int mass = found[MASS], volume = found[VOLUME];
        if (!bool(WIDE_SUMS) && (mass | volume) == 0) {
            continue;
        }
        Node node = nth_node(job, n);
        uint index = sum_index(node.slot, 0, node.place);
        for (int plane = 0; plane < PLANES; plane++) {
            if (plane != MASS && plane != VOLUME) {
                overfills(index, plane, found[plane]);
            }
        }
        has_overfilled = overfills(index, MASS, mass) ||
                         (bool(VOLUME_CHANNEL) && overfills(index, VOLUME, volume)) ||
                         has_overfilled;
    }
}
#else
shared uint tile_sum_index[PLANE];

void open_sums(uint job) {
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES; n += gl_WorkGroupSize.x) {
        Node node = nth_node(job, n);
        tile_sum_index[tile_index(nth_point(n))] = sum_index(node.slot, 0, node.place);
    }
}

void add_to_tile(int plane, int at, int amount) {
    has_overfilled = overfills(tile_sum_index[at], plane, amount) || has_overfilled;
}

void flush_sums(uint job) {
}
#endif

void close_sums(uint job, int substep) {
    flush_sums(job);
    if (has_overfilled) {
        fail(substep, FAILED_CROWDED, get_id(load_record(jobs[job].first)));
    }
}
