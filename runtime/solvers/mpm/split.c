/* Splits the particles of solids that have stretched too far. */
#include <stdlib.h>

#include "particles/field_copy.h"
#include "particles/origins.h"
#include "solvers/mpm/mpm.h"

/* A pass leaves its counts in the world's scratch, and the halvings in the spare particles. A
 * halving is the new half's offset in units of position, and the row of the particle that split. */
typedef struct split {
    world *world;
    scanner *scanner;
    row_index index;
    int4 *halvings;
} split;

static mpmrt_status run_pass(const split *split, bool halving) {
    kernel *kernel = NULL;
    TRY(world_kernel(split->world, "solvers/mpm/particle/split.comp", "", &kernel));
    row_index_bind(&split->index, kernel);
    kernel_bind(kernel, "split_ranks", &split->world->scratch);
    kernel_bind(kernel, "split_halvings", &split->world->particles.spare[0]);
    kernel_set(kernel, "halving", halving);
    kernel_set(kernel, "first_id", split->world->particles.ids_used + 1);
    kernel_run(kernel, split->world->particles.count);
    return MPMRT_OK;
}

/* Both halves keep the displacement of the whole. */
static void move_origins(world *world, int4 *halvings, size_t count) {
    origin *origins = world->origins.items;
    origin *added = origins + world->particles.count;
    double unit = world->settings.dx / (1 << FRACTION_BITS);
    for (size_t i = 0; i < count; i++) {
        origin *whole = &origins[halvings[i][3]];
        added[i].id = world->particles.ids_used + 1 + (uint32_t)i;
        for (int axis = 0; axis < 3; axis++) {
            added[i].at[axis] = whole->at[axis] + halvings[i][axis] * unit;
            whole->at[axis] -= halvings[i][axis] * unit;
        }
    }
}

static mpmrt_status make_room(split *split, size_t count) {
    world *world = split->world;
    particles *particles = &world->particles;
    if (count > UINT32_MAX - 1 - particles->ids_used) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "the simulation has run out of particle ids");
    }
    split->halvings = calloc(count + 1, sizeof(int4));
    if (!split->halvings) {
        return OUT_OF_MEMORY(world->errors);
    }
    /* More will split later, and growing the buffers takes as long as hundreds of substeps. */
    size_t needed = particles->count + count;
    size_t ample = needed + needed / 4;
    bool grows = needed > particles->capacity;
    bool has_room = ample <= particles_limit(particles, &particles->layout) / 2;
    TRY(world_reserve(world, &particles->layout, grows && has_room ? ample : needed));
    TRY(particles_reserve_spare(particles));
    size_t most = particles_scratch_bytes(particles) / sizeof(int4) - 1;
    if (count > most) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "%zu particles split at once, and this GPU can split %zu", count, most);
    }
    return origins_reserve(world, count);
}

static mpmrt_status split_with(split *split) {
    world *world = split->world;
    particles *particles = &world->particles;
    layout layout = particles->layout;
    layout_add(&layout, "given_share");
    layout_add(&layout, "edges");
    TRY(world_reserve(world, &layout, particles->count));
    TRY(origins_forget_removed(world));
    TRY(row_index_build(world, &split->index));

    uint32_t totals[2]; /* the particles that split, and those that may not */
    TRY(buffer_reserve_ahead(&world->scratch, particles->count * sizeof(uint32_t) + sizeof totals));
    TRY(particles_reserve_spare(particles));
    buffer_clear(&world->scratch);
    TRY(run_pass(split, false));
    TRY(scanner_run(split->scanner, &world->scratch, MPMRT_UINT, particles->count + 1));
    buffer_read(&world->scratch, particles->count * sizeof(uint32_t), sizeof totals, totals);
    world->health.refused_splits += totals[1];
    world_rearrange(world);
    world_end_hold(world);

    TRY(make_room(split, totals[0]));
    TRY(run_pass(split, true));
    buffer_read(&particles->spare[0], 0, (totals[0] + 1) * sizeof(int4), split->halvings);
    move_origins(world, split->halvings, totals[0]);
    world->origins.count += totals[0];
    particles->count += totals[0];
    particles->ids_used += totals[0];
    return MPMRT_OK;
}

mpmrt_status mpm_split(mpm *mpm) {
    buffer scratch = world_buffer(mpm->world, "scratch");
    split split = {mpm->world, &mpm->pool.scanner, {scratch, scratch}};
    mpmrt_status status = split_with(&split);
    row_index_release(&split.index);
    free(split.halvings);
    return status;
}
