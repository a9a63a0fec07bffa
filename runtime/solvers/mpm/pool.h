/* The sparse grid, and the sort that rebuilds it around the particles. */
#pragma once

#include "numerics/scan.h"
#include "world/world.h"

/* As in solvers/mpm/pool.glsl. */
enum { BLOCK_NODES = 64, JOB_PARTICLES = 1024, SMALL_JOB = 16, LAYERS = 16 };

/* About as many as a large GPU works on at once. */
enum { JOBS_AT_ONCE = 512 };

/* As in solvers/mpm/table.glsl. */
typedef struct pool_counts {
    uint32_t blocks, large_jobs, small_jobs, particles, crowding, table_full, guests;
} pool_counts;

/* Each is named after its block in the shaders. */
enum {
    POOL_COUNTS,
    BLOCK_TABLE,
    BLOCK_LIST,
    JOB_LIST,
    BLOCK_LAYERS,
    DISTRICT_COUNTS,
    GRID_SUMS,
    GRID_NODES,
    NODE_PLANES,
    NODE_SOLIDS,
    VISIT_LIST,
    PARTICLE_LIMITS,
    POOL_BUFFERS
};

typedef struct pool {
    world *world;
    buffer buffers[POOL_BUFFERS];
    scanner scanner;
    size_t block_capacity, job_capacity, table_size;
    pool_counts counts; /* of the last sort */
    bool has_sums;      /* the sums are not all zero, so the next sort clears them */
} pool;

void pool_init(pool *pool, world *world);
void pool_free(pool *pool);

/* Moves the particles to their spare storage in the order of their blocks, and swaps the two.
 * Guests come after them all, and those outside the domain are left behind. `lead` is as in
 * solvers/mpm/sort_count.comp. */
mpmrt_status pool_sort(pool *pool, double lead);

/* Makes room for the nodes of the last sort, with `planes` sums and `vectors` vec4s each. */
mpmrt_status pool_reserve_nodes(pool *pool, int planes, int vectors);

size_t pool_job_count(const pool *pool);

/* Thin walls give each block a twin. */
size_t pool_slot_count(const pool *pool);
size_t pool_node_count(const pool *pool);

/* A pool with the same blocks and jobs, and as yet no nodes, and its end. */
pool pool_borrow(const pool *lender);
void pool_give_back(pool *borrowed);

/* As world_kernel, with the pool's buffers and uniforms too. */
mpmrt_status pool_kernel(pool *pool, const char *path, const char *defines, kernel **kernel);
