// Sort, pass 4: tells each job where its tile's blocks are, so that substeps search for nothing,
// and zeroes the counts.
#include "mpm/sort.glsl"

layout(local_size_x = 64) in;

void main() {
    uint job = thread_index() / uint(CORNERS);
    int corner = int(thread_index() % uint(CORNERS));
    if (pool_is_full() || job >= counts.jobs) {
        return;
    }
    Site home = site_of(jobs[job].home);
    jobs[job].slots[corner] = find_slot(tile_site(home, corner));
    uint cells = find_entry(home) * BLOCK_NODES;
    for (uint c = uint(corner); c < BLOCK_NODES; c += uint(CORNERS)) {
        in_cell[cells + c] = 0u;
    }
    if (corner == 0) {
        jobs[job].origin = ivec4(widen(BLOCK * home.block), 0);
    }
}
