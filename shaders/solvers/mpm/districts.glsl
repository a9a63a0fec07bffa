// A district is 64 neighbouring blocks, and those a multiple of district_span districts away. The
// sort lays them out one after another, so that what is near in space is near in memory and time.
#include "solvers/mpm/sort.glsl"

// How many particles each district has, then how many large jobs, then small ones. A prefix sum
// turns those into places, so a job's comes after all the particles.
layout(std430) restrict buffer district_counts {
    uint in_district[];
};

uniform ivecd district_span;
uniform uint job_particles; // at most

// Some short jobs join the last district's, to fill the GPU while the last long ones end.
const uint SHORT_JOB = 256u;
uniform uint filler_mask; // those whose entry has none of these bits

// What a home block needs: where its district counts those, and how many.
struct Needs {
    uint particles_at, jobs_at;
    uint particles, jobs;
    uint crowding; // the most in one cell
};

Site site_at(uint entry) {
    return site_of(entries[entry].x - 1u);
}

// An entry that is no home needs no particles.
Needs needs_of(uint entry) {
    if (entry > table_mask || entries[entry].x == 0u) {
        return Needs(0u, 0u, 0u, 0u, 0u);
    }
    uint total = 0u, most = 0u;
    for (uint c = entry * BLOCK_NODES; c < (entry + 1u) * BLOCK_NODES; c++) {
        total += in_cell[c];
        most = max(most, in_cell[c]);
    }
    uint districts = flatten(district_span - 1, district_span) + 1u;
    uint district = flatten(site_at(entry).block / BLOCK % district_span, district_span);
    bool is_filler = total <= SHORT_JOB && (entry & filler_mask) == 0u;
    uint jobs_at = total <= SMALL_JOB ? 2u * districts + district
                   : is_filler        ? 2u * districts - 1u
                                      : districts + district;
    return Needs(district, jobs_at, total, (total + job_particles - 1u) / job_particles, most);
}
