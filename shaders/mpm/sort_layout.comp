// Sort, pass 2: gives each home block its range of particles, its jobs, and the rest of its tile.
#include "mpm/sort.glsl"

layout(local_size_x = 64) in;

uniform uint job_particles; // at most

// Gives the place after the last layer.
uint lay_out_layers(uint cells, uint slot, uint layer_count, uint first) {
    for (uint rank = 0u; rank < layer_count; rank++) {
        uvec2 occupied = uvec2(0u);
        for (uint c = 0u; c < 32u; c++) {
            uvec2 pair = uvec2(in_cell[cells + c], in_cell[cells + 32u + c]);
            occupied |= uvec2(greaterThan(pair, uvec2(rank))) << c;
        }
        layers[slot * LAYERS + rank] = Layer(occupied, first, 0u);
        first += uint(bitCount(occupied.x) + bitCount(occupied.y));
    }
    return first;
}

// Replaces each cell's count with its first particle's place, or its rank.
void start_cells(uint cells, uint first) {
    for (uint c = cells; c < cells + BLOCK_NODES; c++) {
        uint count = in_cell[c];
        in_cell[c] = BY_CELL ? first : 0u;
        first += count;
    }
}

void set_job(uint job, uint home, uint first, uint count) {
    jobs[job].first = first;
    jobs[job].count = count;
    jobs[job].home = home;
}

void add_jobs(uint home, uint first, uint total) {
    if (total <= SMALL_JOB) {
        set_job(job_capacity + atomicAdd(counts.small_jobs, 1u), home, first, total);
        return;
    }
    uint job = atomicAdd(counts.large_jobs, (total + job_particles - 1u) / job_particles);
    for (uint done = 0u; done < total && job < job_capacity; done += job_particles, job++) {
        set_job(job, home, first + done, min(total - done, job_particles));
    }
}

void main() {
    uint entry = thread_index();
    if (entry > table_mask || entries[entry].x == 0u) {
        return;
    }
    uint cells = entry * BLOCK_NODES;
    uint total = 0u, most = 0u;
    for (uint c = cells; c < cells + BLOCK_NODES; c++) {
        total += in_cell[c];
        most = max(most, in_cell[c]);
    }
    if (total == 0u) { // a block that another thread of this pass has just activated
        return;
    }
    uint home = entries[entry].x - 1u;
    for (int corner = 1 - PERIODIC; corner < CORNERS; corner++) {
        activate(tile_site(site_of(home), corner));
    }
    uint slot = entries[entry].y;
    if (slot >= block_capacity) {
        return;
    }
    uint first = atomicAdd(counts.particles, total);
    atomicMax(counts.crowding, most);
    add_jobs(home, first, total);
    if (!BY_CELL) {
        layers[slot * LAYERS].rest = lay_out_layers(cells, slot, min(most, LAYERS), first);
    }
    start_cells(cells, first);
}
