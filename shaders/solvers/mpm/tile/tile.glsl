// Where the nodes of a job's tile are, in the grid's buffers and in shared memory.
#include "solvers/mpm/grid/sums.glsl"
#include "solvers/mpm/tile/jobs.glsl"

// llvmpipe has registers to spare, and slow loads. A GPU loads these where they are used: in
// shared memory they would leave room for one tile fewer.
#if SOFTWARE
ivecd tile_origin;
Faces tile_faces;
uvec4 low_slots, high_slots;

void open_tile() {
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

void open_tile() {
}
#endif

uniform int rolled_support = SUPPORT; // a uniform, so that a loop over x stays rolled

// A support's nodes along z, in a buffer of the grid. Those in the next block are `jump` further.
struct Line {
    uint start, jump;
    int first_z;
};

// `stride` is the number of values that the buffer has for each block.
Line line_in_grid(ivecd first, int x, int y, uint stride) {
    ivec2 point = first.xy + ivec2(x, y), block = point >> findMSB(BLOCK);
    point &= BLOCK - 1;
#if DIM == 3
    uvec2 starts = stride * tile_slots(2 * block.x + block.y);
    return Line(starts.x + flatten(ivec3(point, first.z), ivec3(BLOCK)),
                starts.y - starts.x - uint(BLOCK), first.z);
#else
    uvec2 starts = stride * tile_slots(block.x);
    uint start = starts.x + uint(block.y) * (starts.y - starts.x);
    return Line(start + flatten(point, ivec2(BLOCK)), 0u, 0);
#endif
}

// Uses a product, since NVIDIA's compiler makes several times as many instructions of a `?:`.
uint index_along(Line line, int z) {
    return line.start + uint((line.first_z + z) >> findMSB(BLOCK)) * line.jump + uint(z);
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
