/* The sparse grid, and the sort that rebuilds it around the particles. */
#pragma once

#include "sim/world.h"

/* As in mpm/pool.glsl. */
typedef struct pool_counts {
    uint32_t blocks, jobs, particles, crowding, table_full;
} pool_counts;

/* Each is named after its block in the shaders. */
enum {
    POOL_COUNTS,
    BLOCK_TABLE,
    BLOCK_LIST,
    JOB_LIST,
    CELL_COUNTS,
    PARTICLE_RANKS,
    BLOCK_LAYERS,
    GRID_SUMS, /* all zero between runs of substeps */
    GRID_NODES,
    POOL_BUFFERS
};

typedef struct pool {
    world *world;
    buffer buffers[POOL_BUFFERS];
    size_t block_capacity, job_capacity, table_size;
    pool_counts counts; /* of the last sort */
} pool;

void pool_init(pool *pool, world *world);
void pool_free(pool *pool);

/* Moves the particles to their spare storage in the order of their blocks, and swaps the two.
 * Those outside the domain are left behind. */
mpmrt_status pool_sort(pool *pool);

/* Makes room for the nodes of the last sort, with `planes` sums each. */
mpmrt_status pool_reserve_nodes(pool *pool, int planes);

/* As world_kernel, with the pool's buffers and uniforms too. */
mpmrt_status pool_kernel(pool *pool, const char *path, const char *defines, kernel **kernel);
