#include "scene/body_remove.h"

#include "base/scratch.h"
#include "numerics/scan.h"
#include "particles/balance.h"
#include "scene/emitter.h"

/* Restoring a state from before a body was added frees its id for the next body or emitter. */
static bool has_lost_id(const world *world, const body *own) {
    const body *newest = NULL;
    FOR_EACH(const body, each, &world->bodies) {
        newest = each->id == own->id ? each : newest;
    }
    FOR_EACH(const emitter, each, world_parts(world, "emitters")) {
        if (each->body == own->id) {
            return true;
        }
    }
    return newest != own;
}

/* Packs the other bodies' particles into the spare storage, and counts them. */
static mpmrt_status pack_others(world *world, uint32_t id, uint32_t *kept) {
    size_t count = world->particles.count;
    SCOPED(buffer_release) buffer ranks = world_buffer(world, "scratch");
    kernel *kernel = NULL;
    TRY(buffer_allocate(&ranks, (count + 1) * sizeof *kept));
    TRY(particles_reserve_spare(&world->particles));
    for (int moving = 0; moving < 2; moving++) {
        TRY(moving ? scan(&ranks, MPMRT_UINT, count + 1) : MPMRT_OK);
        TRY(world_kernel(world, "scene/body_remove.comp", "", &kernel));
        kernel_bind(kernel, "kept_ranks", &ranks);
        kernel_set(kernel, "body", id);
        kernel_set(kernel, "moving", moving);
        kernel_run(kernel, count);
    }
    buffer_read(&ranks, count * sizeof *kept, sizeof *kept, kept);
    return gpu_check(world->gpu);
}

mpmrt_status body_remove(world *world, const body *removed) {
    particles *particles = &world->particles;
    uint32_t kept = 0;
    if (has_lost_id(world, removed)) {
        return REFUSE(world->errors,
                      "this body was undone by sim:restore, and its id, %u, is now that of a later "
                      "body or emitter",
                      removed->id);
    }
    if (particles->count == 0) {
        return MPMRT_OK;
    }
    TRY(ledger_before_change(world)); /* this comes first, since it uses the spare storage */
    TRY(pack_others(world, removed->id, &kept));
    if (kept < particles->count) {
        particles_swap(particles);
        world->health.removed += (int64_t)(particles->count - kept);
        particles->count = kept;
        world_rearrange(world);
        world_end_hold(world);
    }
    return MPMRT_OK;
}
