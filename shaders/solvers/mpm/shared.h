// The constants and structs that the MPM solver's C and GLSL share.
#pragma once
#include "base/shared.h"
#include "rigid/shared.h"

// The parts that a pass is asked to run, as bits of the uniform `parts`.
SHARED_UINT(G2P, 1);           // equation (3)
SHARED_UINT(ADVECT, 2);        // (4) and (5)
SHARED_UINT(COMMIT, 4);        // stores what models and contacts change in a particle's state
SHARED_UINT(P2G, 8);           // (1)
SHARED_UINT(TAKE_SUMS, 16);    // (2), as far as U = P / M
SHARED_UINT(UPDATE_NODES, 32); // the rest of (2)
SHARED_UINT(CLEAR_SUMS, 64);

// The dispatches of script/channel.comp, in their order.
SHARED_UINT(SURVEY_CHANNEL, 0);
SHARED_UINT(ADD_CHANNEL, 1);
SHARED_UINT(DIVIDE_CHANNEL, 2);

SHARED_UINT(BLOCK_NODES, 64);
SHARED_UINT(JOB_PARTICLES, 1024); // the most in a job
SHARED_UINT(SMALL_JOB, 16);       // the most in a job that may join a bundle
SHARED_UINT(SORT_LAYERS, 16);
SHARED_INT(IMPULSE_BINS, 32);     // in which a work group sums each impulse for the ledger
SHARED_FLOAT(MAX_LOOKAHEAD, 0.8); // of the sort, as a share of a tile's slack
SHARED_FLOAT(MAX_SHIFT, 0.15);    // of a liquid's particle at one time, in cells

// Twice the number of cells that a particle may drift before its support leaves its tile.
#define TWICE_TILE_SLACK(block, support) ((block) - (support) + 1)

// The words from one x to the next in a tile's shared memory.
#define TILE_STRIDE(dimension, is_cpu) ((dimension) == 3 ? 64 : (is_cpu) ? 16 : 24)

// The pairs of floats that one particle's contribution takes in a batch.
#define BATCH_PAIRS(has_mean_strain) (10 + 2 * (has_mean_strain))

// What a sort has found.
SHARED_STRUCT(pool_counts, PoolCounts) {
    uint blocks, large_jobs, small_jobs, particles;
    uint crowding; // the most particles in one cell
    uint table_full;
    uint sph_particles; // these are in no block, and are not counted in `particles`
};

// A run of particles with the same home block. Small jobs come last in the list.
SHARED_STRUCT(pool_job, Job) {
    uint first, count;
    uint is_near;               // to a collider
    int4 origin;                // the tile's lowest node
    uint2 slots[4];             // of the tile's blocks, paired along the last axis
    int4 low_faces, high_faces; // the domain's, from the origin
};

// The particles of a block that have the same rank within their cells.
SHARED_STRUCT(sort_layer, Layer) {
    uint2 cells; // a bit for each cell that has such a particle
    uint first;
    uint overflow; // in layer 0: the next place for ranks of SORT_LAYERS and above
};

// The work of one group of the contact pass: a block's nodes, or some of a job's particles.
SHARED_STRUCT(contact_visit, Visit) {
    uint place; // the slot, or the job
    uint count;
    uint colliders[MAX_COLLIDERS / 32u]; // a bit for each that is near
    uint particles[64];
};
