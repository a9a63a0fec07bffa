// Sort, pass 5: puts the small jobs after the large ones, tells each job where its tile's blocks
// are, so that substeps search for nothing, and zeroes the counts.
#include "mpm/sort.glsl"

layout(local_size_x = 64) in;

void main() {
    uint job = thread_index() / uint(CORNER_PAIRS);
    int pair = int(thread_index() % uint(CORNER_PAIRS));
    if (pool_is_full() || job >= counts.large_jobs + counts.small_jobs) {
        return;
    }
    uint listed = job < counts.large_jobs ? job : job_capacity + job - counts.large_jobs;
    Site home = site_of(jobs[listed].home);
    jobs[job].slots[pair] =
        uvec2(find_slot(tile_site(home, 2 * pair)), find_slot(tile_site(home, 2 * pair + 1)));
    uint cells = find_entry(home) * BLOCK_NODES;
    for (uint c = uint(pair); c < BLOCK_NODES; c += uint(CORNER_PAIRS)) {
        in_cell[cells + c] = 0u;
    }
    if (pair == 0) {
        jobs[job].first = jobs[listed].first;
        jobs[job].count = jobs[listed].count;
        jobs[job].origin = ivec4(widen(BLOCK * home.block), 0);
    }
}
