// Where the nodes of a job's tile are, in the grid's buffers and in shared memory.
#include "solvers/mpm/contact/sides.glsl"
#include "solvers/mpm/tile/jobs.glsl"

// llvmpipe has registers to spare, and slow loads. A GPU loads these where they are used: in
// shared memory they would leave room for one tile fewer.
#if SOFTWARE
ivecd tile_origin;
Faces tile_faces;
uvec4 low_slots, high_slots;

void open_tile(uint job) {
    own_job = job;
    tile_origin = ivecd(jobs[own_job].origin);
    tile_faces = faces_of(own_job);
    low_slots = uvec4(jobs[own_job].slots[0], jobs[own_job].slots[1]);
    high_slots = uvec4(jobs[own_job].slots[2], jobs[own_job].slots[3]);
}

uvec2 tile_slots(int pair) {
    uvec4 slots = DIM == 2 || pair < 2 ? low_slots : high_slots;
    return (pair & 1) == 0 ? slots.xy : slots.zw;
}
#else
#define tile_origin ivecd(jobs[own_job].origin)
#define tile_faces faces_of(own_job)
#define tile_slots(pair) jobs[own_job].slots[pair]

void open_tile(uint job) {
    own_job = job;
}
#endif

uniform int rolled_support = SUPPORT; // a uniform, so that a loop over x stays rolled

// A bit for each node of a support whose far-side copy the particle uses: 16 for each x.
#define FarNodes uvec2
const FarNodes NO_FAR_NODES = FarNodes(0u);

// A support's nodes along z, in a buffer of the grid. Those in the next block are `jump` further,
// and those with a bit in `far` are `to_far` further.
struct Line {
    uint start, jump;
    int first_z;
    uint far, to_far;
};

// `stride` is the number of values that the buffer has for each block.
Line line_in_grid(ivecd first, FarNodes far_nodes, int x, int y, uint stride) {
    uint far = (x < 2 ? far_nodes.x : far_nodes.y) >> 16 * (x & 1) >> y * SUPPORT_Z;
    ivec2 point = first.xy + ivec2(x, y), block = point >> findMSB(BLOCK);
    point &= BLOCK - 1;
#if DIM == 3
    uvec2 starts = stride * tile_slots(2 * block.x + block.y);
    return Line(starts.x + flatten(ivec3(point, first.z), ivec3(BLOCK)),
                starts.y - starts.x - uint(BLOCK), first.z, far, stride * block_count);
#else
    uvec2 starts = stride * tile_slots(block.x);
    uint start = starts.x + uint(block.y) * (starts.y - starts.x);
    return Line(start + flatten(point, ivec2(BLOCK)), 0u, 0, far, stride * block_count);
#endif
}

// Uses products, since NVIDIA's compiler makes several times as many instructions of a `?:`.
uint index_along(Line line, int z) {
    uint index = line.start + uint((line.first_z + z) >> findMSB(BLOCK)) * line.jump + uint(z);
#if THIN_WALLS
    index += (line.far >> z & 1u) * line.to_far;
#endif
    return index;
}

// The support must be within the tile.
FarNodes find_far_nodes(Support s, uint set) {
    FarNodes far = NO_FAR_NODES;
#if THIN_WALLS
    uint first_plane = plane_index(Node(0u, 0u), set);
    for (int x = 0; x < rolled_support; x++) {
        uint bits = 0u;
        for (int y = 0; y < SUPPORT; y++) {
            Line along_z = line_in_grid(s.first, NO_FAR_NODES, x, y, PLANES_PER_BLOCK);
            for (int z = 0; z < SUPPORT_Z; z++) {
                vec4 plane = wall_planes[first_plane + index_along(along_z, z)];
                bool is_far = is_behind(plane, s.to_first + vecd(ivec3(x, y, z)));
                bits |= uint(is_far) << y * SUPPORT_Z + z;
            }
        }
        far |= FarNodes(x < 2, x >= 2) * (bits << 16 * (x & 1));
    }
#endif
    return far;
}

// On a GPU, 32 consecutive cells of a block are in 32 different banks of shared memory. In 3D,
// every other x has its halves along z swapped for that, since padding would cost a tile.
const ivec3 STRIDE = ivec3(TILE_STRIDE(DIM, bool(SOFTWARE)), DIM == 3 ? 8 : 1, DIM - 2);
const int PLANE = TILE * STRIDE.x; // the words of one sum, over the tile

// The place in a plane of the node that is `node` beyond `first`.
int tile_index(ivecd first, ivec3 node) {
    ivec3 point = widen(first) + node;
    int swap = DIM == 3 && !bool(SOFTWARE) ? BLOCK * (point.x & 1) : 0;
    return point.x * STRIDE.x + first.y * STRIDE.y + (point.z ^ swap) + node.y * STRIDE.y;
}
