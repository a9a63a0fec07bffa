// Sort, pass 2: activates the rest of each home block's tile, and counts the block's needs.
#include "solvers/mpm/sort/superblocks.glsl"

layout(local_size_x = 64) in;

void main() {
    Needs needs = needs_of(thread_index());
    if (needs.particles == 0u) {
        return;
    }
    for (int corner = 1 - PERIODIC; corner < CORNERS; corner++) {
        activate(tile_site(site_at(thread_index()), corner));
    }
    atomicAdd(in_superblock[needs.particles_at], needs.particles);
    atomicAdd(in_superblock[needs.jobs_at], needs.jobs);
    atomicAdd(counts.particles, needs.particles);
    atomicMax(counts.crowding, needs.crowding);
    if (needs.particles > SMALL_JOB) {
        atomicAdd(counts.large_jobs, needs.jobs);
    } else {
        atomicAdd(counts.small_jobs, 1u);
    }
}
