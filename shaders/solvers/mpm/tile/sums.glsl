// A tile's sums in shared memory, which a job adds to the grid's when it ends. A bundle adds
// straight to the grid, and so does every job if the sums do not fit (SHARED_SUMS is 0).
#include "solvers/mpm/tile/tile.glsl"

// Before each atomic whose answer is unused, NVIDIA's compiler asks whether all threads have the
// same address, which takes longer than the atomic. So the answers are made to seem used.
int answers = 0;
uniform int no_bits = 0;

#if BATCH > 0
#extension GL_ARB_gpu_shader_int64 : enable

// Two sums share a 64-bit word, which llvmpipe loads almost as fast as an int.
const int PAIRS = (PLANES + 1) / 2;
shared uint64_t tile_pairs[PAIRS * PLANE];
shared uint tile_reach; // TILE bits for each axis: the planes of nodes that have sums

uint reach_bits(ivec3 point) {
    return 1u << point.x | 1u << TILE + point.y | 1u << 2 * TILE + point.z;
}

void clear_in_tile(uint at) {
    for (int pair = 0; pair < PAIRS; pair++) {
        tile_pairs[pair * PLANE + at] = 0ul;
    }
}

int[PLANES] sums_in_tile(int at) {
    int found[PLANES];
    for (int pair = 0; pair < PAIRS; pair++) {
        ivec2 both = ivec2(unpackUint2x32(tile_pairs[pair * PLANE + at]));
        found[min(2 * pair + 1, PLANES - 1)] = both.y;
        found[2 * pair] = both.x;
    }
    return found;
}

// This is not atomic, so no two threads may give the same place at once.
void add_pair_to_tile(int pair, int at, ivec2 amounts) {
    at += pair * PLANE;
    tile_pairs[at] = packUint2x32(unpackUint2x32(tile_pairs[at]) + uvec2(amounts));
}
#else
shared int tile_sums[PLANES * (bool(SHARED_SUMS) ? PLANE : 1) + TILE_PADDING];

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
    answers |= atomicAdd(tile_sums[plane * PLANE + at], amount);
}
#endif

bool has_tile() {
    return bool(SHARED_SUMS) && !is_bundle;
}

// ---- Thin walls ---------------------------------------------------------------------------------
// A tile has room for one side of each node. It takes the side on which its first particle is,
// since most tiles have material on only one. Other particles add straight to the grid.

#if THIN_WALLS
shared uint far_in_tile[TILE_NODES / 32]; // a bit for each node, by flatten

// `count` bits of far_in_tile, from `point` along the last axis.
uint tile_sides_from(ivecd point, int count) {
    uint at = flatten(point, ivecd(TILE));
    return bitfieldExtract(far_in_tile[at / 32u], int(at % 32u), count);
}
#endif

// All threads must call it, before any moves a particle.
void choose_tile_sides(bool has_walls) {
#if THIN_WALLS
    for (uint n = gl_LocalInvocationIndex; n < TILE_NODES / 32; n += gl_WorkGroupSize.x) {
        far_in_tile[n] = 0u;
    }
    wait_for_group();
    ivecd offset = offset_from(tile_origin, get_position(load_record(jobs[own_job].first)));
    uint end = has_walls && has_tile() ? uint(TILE_NODES) : 0u;
    for (uint n = gl_LocalInvocationIndex; n < end; n += gl_WorkGroupSize.x) {
        ivecd point = unflatten(n, ivecd(TILE));
        Node node = Node(slot_at(own_job, flatten(point / BLOCK, ivecd(2))),
                         flatten(point % BLOCK, ivecd(BLOCK)));
        vecd to_node = vecd(point) - vecd(offset) / float(ONE_CELL);
        if (is_behind(wall_planes[plane_index(node, plane_set)], to_node)) {
            atomicOr(far_in_tile[n / 32u], 1u << n % 32u);
        }
    }
#endif
}

// Whether the tile has the nodes that a particle with this support adds to.
bool fits_tile(Support s, FarNodes far) {
    uint differing = 0u;
#if THIN_WALLS
    for (int x = 0; x < SUPPORT; x++) {
        for (int y = 0; y < SUPPORT; y++) {
            uint own = bitfieldExtract(far[x / 2], 16 * (x % 2) + y * SUPPORT_Z, SUPPORT_Z);
            differing |= own ^ tile_sides_from(s.first + ivecd(ivec3(x, y, 0)), SUPPORT_Z);
        }
    }
#endif
    return has_tile() && differing == 0u;
}

// ---- The start and the end of a job -------------------------------------------------------------

void clear_tile_sums() {
    for (uint at = gl_LocalInvocationIndex; has_tile() && at < PLANE; at += gl_WorkGroupSize.x) {
        clear_in_tile(at);
    }
}

void flush_node(int corner, Node node) {
    ivecd point = BLOCK * tile_block(ivecd(0), corner) + unflatten(node.place, ivecd(BLOCK));
#if BATCH > 0
    if ((reach_bits(point) & ~tile_reach) != 0u) {
        return;
    }
#endif
    int found[PLANES] = sums_in_tile(tile_index(point, ivec3(0)));
    int bits = 0;
    for (int plane = 0; plane < PLANES; plane++) {
        bits |= found[plane];
    }
    if (bits != 0) {
#if THIN_WALLS
        node.slot += tile_sides_from(point, 1) * block_count;
#endif
        for (int plane = 0; plane < PLANES; plane++) {
            add_to_sum(plane, sum_index(node.slot, 0, node.place), found[plane]);
        }
    }
}

// Takes a pair of blocks at a time, since one load gives both slots.
void flush_tile_sums() {
    const uint PAIRS_OF_NODES = uint(CORNER_PAIRS) * BLOCK_NODES;
    if (has_tile()) {
        for (uint n = gl_LocalInvocationIndex; n < PAIRS_OF_NODES; n += gl_WorkGroupSize.x) {
            int pair = int(n / BLOCK_NODES);
            uvec2 slots = tile_slots(pair);
            flush_node(2 * pair, Node(slots.x, n % BLOCK_NODES));
            flush_node(2 * pair + 1, Node(slots.y, n % BLOCK_NODES));
        }
    }
    if ((answers & no_bits) != 0) {
        add_to_sum(0, 0u, answers);
    }
}
