#include "solvers/mpm/pool.h"

#include "base/power.h"
#include "rigid/collider.h"
#include "scene/script_kernel_fusion.h"

enum { WORD = 4, PARTICLES_PER_BLOCK = 400 /* a first guess */ };

_Static_assert(sizeof(pool_job) == 96 && sizeof(contact_visit) == 296, "the strides of std430");

static const struct {
    const char *block, *account;
} names[POOL_BUFFERS] = {
    {"pool_counts", "blocks"},        {"block_table", "blocks"},     {"block_list", "blocks"},
    {"job_list", "blocks"},           {"block_layers", "sort"},      {"superblock_counts", "sort"},
    {"grid_sums", "grid_sums"},       {"grid_nodes", "grid_nodes"},  {"node_planes", "colliders"},
    {"node_solids", "colliders"},     {"channel_sums", "grid_sums"}, {"visit_list", "colliders"},
    {"particle_limits", "colliders"},
};

void pool_init(pool *pool, world *world) {
    *pool = (struct pool){.world = world};
    for (int i = 0; i < POOL_BUFFERS; i++) {
        pool->buffers[i] = world_buffer(world, names[i].account);
    }
}

void pool_free(pool *pool) {
    for (int i = 0; i < POOL_BUFFERS; i++) {
        buffer_release(&pool->buffers[i]);
    }
    scanner_free(&pool->scanner);
}

mpmrt_status pool_kernel(pool *pool, const char *path, const char *defines, kernel **kernel) {
    TRY(world_kernel(pool->world, path, defines, kernel));
    for (int i = 0; i < POOL_BUFFERS; i++) {
        kernel_offer_buffer(*kernel, names[i].block, &pool->buffers[i]);
    }
    kernel_offer(*kernel, "table_mask", (double)(pool->table_size - 1));
    kernel_offer(*kernel, "block_capacity", (double)pool->block_capacity);
    kernel_offer(*kernel, "block_count", pool->counts.blocks);
    kernel_offer(*kernel, "job_count", (double)pool_job_count(pool));
    return MPMRT_OK;
}

static size_t with_room_to_grow(size_t blocks) {
    return blocks + blocks / 4 + 16;
}

/* A small scene has shorter jobs, so that there are enough of them to fill a GPU. */
static size_t job_particles(const world *world) {
    size_t size = world->gpu->has_cpu_shaders ? JOB_PARTICLES : 128;
    while (size < JOB_PARTICLES && world->particles.count >= 2 * size * JOBS_AT_ONCE) {
        size *= 2;
    }
    return size;
}

/* Along an axis. In all there are about twice as many superblocks as the blocks could fill. */
static size_t superblock_span(size_t table_size, int dimension) {
    return (size_t)1 << ilogb((double)table_size / 32) / dimension;
}

static size_t superblock_words(size_t table_size, int dimension) {
    return 3 * (size_t)pow((double)superblock_span(table_size, dimension), dimension);
}

/* Picks the short jobs that go last. Those miss the cache, so a large scene picks only a share. */
static double filler_mask(const pool *pool) {
    const double ENOUGH_JOBS = 5000;
    return power_of_two_below(fmax(pool->counts.large_jobs / ENOUGH_JOBS, 1)) - 1;
}

static mpmrt_status reserve(pool *pool, size_t blocks) {
    const particles *particles = &pool->world->particles;
    size_t jobs = blocks + particles->capacity / job_particles(pool->world);
    size_t entries = 256;
    while (entries < 2 * blocks) {
        entries *= 2;
    }
    const size_t sizes[NODE_PLANES] = {
        [POOL_COUNTS] = sizeof(pool_counts),
        [BLOCK_TABLE] = entries * 2 * WORD,
        [BLOCK_LIST] = blocks * WORD,
        [JOB_LIST] = jobs * sizeof(pool_job),
        [BLOCK_LAYERS] = blocks * SORT_LAYERS * sizeof(sort_layer),
        [SUPERBLOCK_COUNTS] = superblock_words(entries, pool->world->settings.dimension) * WORD,
        [GRID_SUMS] = entries * BLOCK_NODES * WORD,
        [GRID_NODES] = particles->capacity * WORD,
    };
    for (int i = 0; i < NODE_PLANES; i++) {
        TRY(buffer_reserve(&pool->buffers[i], sizes[i]));
    }
    pool->block_capacity = blocks;
    pool->job_capacity = jobs;
    pool->table_size = entries;
    return MPMRT_OK;
}

enum { COUNT, TOTAL, LAYOUT, ORDER, MOVE, PASSES };
static const char *const sort_paths[PASSES] = {
    "solvers/mpm/sort/count.comp", "solvers/mpm/sort/total.comp", "solvers/mpm/sort/layout.comp",
    "solvers/mpm/sort/order.comp", "solvers/mpm/sort/move.comp"};

void pool_request(world *world) {
    world_request(world, "world/back_up.comp", "");
    for (int i = 0; i < PASSES; i++) {
        world_request(world, sort_paths[i], "");
    }
    world_request(world, "numerics/scan.comp", "#define Scalar uint");
}

static mpmrt_status run_sort(pool *pool, double lookahead) {
    world *world = pool->world;
    int dimension = world->settings.dimension;
    double span = (double)superblock_span(pool->table_size, dimension);
    kernel *kernels[PASSES];
    for (int i = 0; i < PASSES; i++) {
        TRY(pool_kernel(pool, sort_paths[i], "", &kernels[i]));
        kernel_offer(kernels[i], "lookahead", lookahead);
        kernel_offer(kernels[i], "job_particles", (double)job_particles(world));
        kernel_offer(kernels[i], "filler_mask", filler_mask(pool));
        kernel_offer_all(kernels[i], "superblock_span", (double[]){span, span, span});
    }
    timer_mark(&world->timer, "sort", 1);
    buffer_clear(&pool->buffers[POOL_COUNTS]);
    buffer_clear(&pool->buffers[BLOCK_TABLE]);
    buffer_clear(&pool->buffers[SUPERBLOCK_COUNTS]);
    if (pool->has_sums) {
        buffer_clear(&pool->buffers[GRID_SUMS]);
    }
    pool->has_sums = true; /* a sort that fails or runs out of room leaves its counts there */
    kernel_run(kernels[COUNT], world->particles.count);
    kernel_run(kernels[TOTAL], pool->table_size);
    TRY(scanner_run(&pool->scanner, &pool->buffers[SUPERBLOCK_COUNTS], MPMRT_UINT,
                    superblock_words(pool->table_size, dimension)));
    kernel_run(kernels[LAYOUT], pool->table_size);
    kernel_run(kernels[ORDER], world->particles.count);
    kernel_run(kernels[MOVE], world->particles.count);
    timer_pause(&world->timer);
    buffer_read(&pool->buffers[POOL_COUNTS], 0, sizeof pool->counts, &pool->counts);
    return MPMRT_OK;
}

mpmrt_status pool_sort(pool *pool, double lookahead) {
    particles *particles = &pool->world->particles;
    pool->has_velocities = false;
    TRY(particles_reserve_spare(particles));
    size_t blocks = particles->count / PARTICLES_PER_BLOCK + 64;
    blocks = blocks > pool->block_capacity ? blocks : pool->block_capacity;
    for (;;) {
        TRY(reserve(pool, blocks));
        TRY(run_sort(pool, lookahead));
        if (!pool->counts.table_full && pool->counts.blocks <= blocks) {
            break;
        }
        blocks =
            pool->counts.table_full ? pool->table_size : with_room_to_grow(pool->counts.blocks);
    }
    pool->has_sums = false;
    particles_swap(particles);
    particles->count = (size_t)pool->counts.particles + pool->counts.sph_particles;
    return MPMRT_OK;
}

static mpmrt_status reserve_per_block(pool *pool, buffer *buffer, size_t bytes) {
    size_t blocks = pool->counts.blocks > 0 ? pool->counts.blocks : 1;
    return buffer->size >= blocks * bytes
               ? MPMRT_OK
               : buffer_allocate(buffer, with_room_to_grow(blocks) * bytes);
}

mpmrt_status pool_reserve_nodes(pool *pool, int planes, int vectors) {
    bool has_far_sides = colliders_have_thin(pool->world);
    size_t plane = (size_t)(1 + has_far_sides) * BLOCK_NODES * WORD;
    size_t wide_planes =
        fused_count(pool->world, TO_CHANNEL) > 0 ? 1 + (size_t)pool->world->settings.dimension : 0;
    const size_t bytes[POOL_BUFFERS] = {
        [GRID_SUMS] = (size_t)planes * plane,
        [GRID_NODES] = 4 * (size_t)vectors * plane,
        [NODE_PLANES] = has_far_sides ? sizeof(float[2][BLOCK_NODES + 1][4]) : 0,
        [NODE_SOLIDS] = pool->world->colliders.count > 0 ? plane : 0,
        [CHANNEL_SUMS] = 2 * wide_planes * plane,
    };
    for (int i = GRID_SUMS; i < VISIT_LIST; i++) {
        TRY(reserve_per_block(pool, &pool->buffers[i], bytes[i]));
    }
    if (pool->world->colliders.count == 0) {
        return MPMRT_OK;
    }
    size_t particles = pool->world->particles.capacity;
    size_t visits = 1 + pool->block_capacity + pool->job_capacity + particles / BLOCK_NODES;
    TRY(buffer_reserve(&pool->buffers[VISIT_LIST], visits * sizeof(contact_visit)));
    pool->buffers[PARTICLE_LIMITS].is_wide = particles_are_wide(&pool->world->particles);
    return buffer_reserve(&pool->buffers[PARTICLE_LIMITS], particles * sizeof(float[4]));
}

size_t pool_job_count(const pool *pool) {
    return (size_t)pool->counts.large_jobs + pool->counts.small_jobs;
}

size_t pool_slot_count(const pool *pool) {
    return (size_t)(1 + colliders_have_thin(pool->world)) * pool->counts.blocks;
}
