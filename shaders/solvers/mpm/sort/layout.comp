// Sort, pass 3: gives each home block its range of particles and its jobs, and zeroes its counts.
#include "solvers/mpm/sort/superblocks.glsl"

layout(local_size_x = 64) in;

#if SOFTWARE
void lay_out(uint cells, uint slot, uint first) {
    for (uint c = 0u; c < BLOCK_NODES; c++) {
        cell_starts[slot * BLOCK_NODES + c] = first;
        first += in_cell[cells + c];
    }
}
#else
void lay_out(uint cells, uint slot, uint first) {
    uvec2 occupied[SORT_LAYERS];
    for (uint rank = 0u; rank < SORT_LAYERS; rank++) {
        occupied[rank] = uvec2(0u);
    }
    for (uint c = 0u; c < 32u; c++) {
        uvec2 pair = uvec2(in_cell[cells + c], in_cell[cells + 32u + c]);
        for (uint rank = 0u; rank < SORT_LAYERS; rank++) {
            occupied[rank] |= uvec2(greaterThan(pair, uvec2(rank))) << c;
        }
    }
    for (uint rank = 0u; rank < SORT_LAYERS; rank++) {
        if (occupied[rank] != uvec2(0u)) {
            layers[slot * SORT_LAYERS + rank] = Layer(occupied[rank], first, 0u);
        }
        first += uint(bitCount(occupied[rank].x) + bitCount(occupied[rank].y));
    }
    layers[slot * SORT_LAYERS].overflow = first;
}
#endif

// Each job is told the slots of its tile's blocks, so that substeps need not search.
void add_jobs(Site home, Needs needs, uint first) {
    uvec2 slots[4] = uvec2[](uvec2(0u), uvec2(0u), uvec2(0u), uvec2(0u));
    for (int pair = 0; pair < CORNER_PAIRS; pair++) {
        slots[pair] =
            uvec2(find_slot(tile_site(home, 2 * pair)), find_slot(tile_site(home, 2 * pair + 1)));
    }
    Faces faces = faces_from(BLOCK * home.block);
    uint job = atomicAdd(in_superblock[needs.jobs_at], needs.jobs) - counts.particles;
    for (uint done = 0u; done < needs.particles; done += job_particles, job++) {
        jobs[job].first = first + done;
        jobs[job].count = min(needs.particles - done, job_particles);
        jobs[job].origin = ivec4(widen(BLOCK * home.block), 0);
        jobs[job].low_faces = ivec4(widen(faces.low), 0);
        jobs[job].high_faces = ivec4(widen(faces.high), 0);
        for (int pair = 0; pair < CORNER_PAIRS; pair++) {
            jobs[job].slots[pair] = slots[pair];
        }
    }
}

void main() {
    uint entry = thread_index(), cells = entry * BLOCK_NODES;
    Needs needs = needs_of(entry);
    if (needs.particles == 0u || pool_is_full()) {
        return;
    }
    uint first = atomicAdd(in_superblock[needs.particles_at], needs.particles);
    lay_out(cells, entries[entry].y, first);
    add_jobs(site_at(entry), needs, first);
    for (uint c = cells; c < cells + BLOCK_NODES; c++) {
        in_cell[c] = 0u;
    }
}
