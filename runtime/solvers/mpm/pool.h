/* The sparse grid, and the sort that rebuilds it around the particles. */
#pragma once

#include "numerics/scan.h"
#include "solvers/mpm/shared.h"
#include "world/world.h"

/* About as many jobs as a large GPU works on at once. */
enum { JOBS_AT_ONCE = 512 };

/* The pool's buffers. Each is named after its storage block in the shaders. */
enum {
    POOL_COUNTS,
    BLOCK_TABLE,
    BLOCK_LIST,
    JOB_LIST,
    BLOCK_LAYERS,
    SUPERBLOCK_COUNTS,
    GRID_SUMS,
    GRID_NODES,
    NODE_PLANES,
    NODE_SOLIDS,
    CHANNEL_SUMS,
    VISIT_LIST,
    PARTICLE_LIMITS,
    POOL_BUFFERS
};

typedef struct pool {
    world *world;
    buffer buffers[POOL_BUFFERS];
    scanner scanner;
    size_t block_capacity, job_capacity, table_size;
    pool_counts counts;  /* of the last sort */
    bool has_sums;       /* the sums are not all zero, so the next sort clears them */
    bool has_velocities; /* of the last substep; if so, the next may do without a sort */
} pool;

void pool_init(pool *pool, world *world);
void pool_free(pool *pool);

/* Sorts the particles by their home blocks into the spare storage, and swaps the two. SPH particles
 * come last, and removed ones are dropped. `lookahead` is plan_lookahead's, or 0. */
mpmrt_status pool_sort(pool *pool, double lookahead);

/* Requests the kernels of a sort. */
void pool_request(world *world);

/* Makes room for the nodes of the last sort, with `planes` sums and `vectors` vec4s each. */
mpmrt_status pool_reserve_nodes(pool *pool, int planes, int vectors);

size_t pool_job_count(const pool *pool);

/* With thin walls, each block has a second slot for its far side. */
size_t pool_slot_count(const pool *pool);

/* Like world_kernel, with the pool's buffers and uniforms too. */
mpmrt_status pool_kernel(pool *pool, const char *path, const char *defines, kernel **kernel);
