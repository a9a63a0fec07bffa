// A superblock is 64 neighbouring blocks, and their repeats every superblock_span superblocks. The
// sort lays superblocks out one after another, so what is near in space is near in memory.
#include "solvers/mpm/sort/sort.glsl"

// The number of particles in each superblock, then of large jobs, then of small jobs. One prefix
// sum turns all three into places, so a job's place is too high by the number of particles.
layout(std430) restrict buffer superblock_counts {
    uint in_superblock[];
};

uniform ivecd superblock_span;
uniform uint job_particles; // at most

// Some short jobs go last among the large ones, to fill the GPU while the last long ones end.
const uint SHORT_JOB = 256u;
uniform uint filler_mask; // a short job does so if its table entry has none of these bits

// The particles and jobs of a home block, and the places in in_superblock that count them.
struct Needs {
    uint particles_at, jobs_at;
    uint particles, jobs;
    uint crowding; // the most in one cell
};

Site site_at(uint entry) {
    return site_of(entries[entry].x - 1u);
}

// All is zero for an entry that is no particle's home.
Needs needs_of(uint entry) {
    if (entry > table_mask || entries[entry].x == 0u) {
        return Needs(0u, 0u, 0u, 0u, 0u);
    }
    uint total = 0u, most = 0u;
    for (uint c = entry * BLOCK_NODES; c < (entry + 1u) * BLOCK_NODES; c++) {
        total += in_cell[c];
        most = max(most, in_cell[c]);
    }
    uint superblocks = flatten(superblock_span - 1, superblock_span) + 1u;
    uint superblock = flatten(site_at(entry).block / BLOCK % superblock_span, superblock_span);
    bool is_filler = total <= SHORT_JOB && (entry & filler_mask) == 0u;
    uint jobs_at = total <= SMALL_JOB ? 2u * superblocks + superblock
                   : is_filler        ? 2u * superblocks - 1u
                                      : superblocks + superblock;
    return Needs(superblock, jobs_at, total, (total + job_particles - 1u) / job_particles, most);
}
