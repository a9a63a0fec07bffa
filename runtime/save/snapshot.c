#include "save/snapshot.h"

#include <stdlib.h>

#include "particles/own_field.h"
#include "save/saved_scene.h"
#include "save/state.h"

struct snapshot {
    double time;
    report entries;
    list index;      /* of the entries */
    bulk_state bulk; /* its particles and held grid stay on the GPU */
};

static void snapshot_free(void *object) {
    snapshot *snapshot = object;
    report_clear(&snapshot->entries);
    list_free(&snapshot->index, NULL);
    bulk_state_free(&snapshot->bulk);
    free(snapshot);
}

/* Copies a bulk state, but for its particles. `to` has an empty buffer for its held grid. */
static mpmrt_status copy_beside_particles(errors *errors, const bulk_state *from, bulk_state *to) {
    TRY(dynarray_copy(&from->origins, errors, &to->origins));
    TRY(dynarray_copy(&from->resting, errors, &to->resting));
    return held_grid_copy(&from->held, &to->held);
}

static mpmrt_status save(world *world, snapshot *made) {
    const mpmrt_entry *entries = NULL;
    TRY(state_serialize(&(codec){CODEC_SAVE, &made->entries, .is_snapshot = true}, world));
    TRY(report_finish(&made->entries, world->errors, &entries));
    TRY(codec_make_index(world->errors, entries, &made->index));
    TRY(copy_beside_particles(world->errors,
                              &(bulk_state){.held = world->held, world->origins, world->resting},
                              &made->bulk));
    return particles_copy(&world->particles, &world->particles.layout, world->particles.count, NULL,
                          &made->bulk.particles);
}

mpmrt_status snapshot_create(world *world, void **created) {
    snapshot *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (snapshot){world->time, .bulk.held.blocks = buffer_named(world->gpu, NULL, "snapshot")};
    mpmrt_status status = save(world, made);
    if (status) {
        snapshot_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

static mpmrt_status restore(world *world, const snapshot *snapshot, bulk_state *copy) {
    errors reason = {0};
    codec codec = {CODEC_CHECK, .entries = snapshot->entries.entries, &snapshot->index,
                   .mismatch = &reason, .is_snapshot = true};
    TRY(fixed_settings_serialize(&codec, &world->settings, world->errors));
    mpmrt_status status = state_serialize(&codec, world);
    TRY(status == MPMRT_ERROR_MEMORY ? status : MPMRT_OK);
    if (status) {
        return REFUSE(world->errors, "the snapshot's %s", reason.message);
    }
    if (codec.fault[0]) {
        return REFUSE(world->errors, "the snapshot's %s do not fit this simulation", codec.fault);
    }

    const particles *saved = &snapshot->bulk.particles;
    layout layout = saved->layout;
    world_extend_layout(world, &layout);
    TRY(own_fields_keep(world, "the snapshot", &layout));
    particles_release_spare(&world->particles); /* keeps the peak down */
    TRY(particles_copy(saved, &layout, saved->capacity, &world->memory, &copy->particles));
    TRY(copy_beside_particles(world->errors, &snapshot->bulk, copy));
    return state_load(&codec, world, copy);
}

mpmrt_status snapshot_restore(world *world, const snapshot *snapshot) {
    bulk_state copy = {.held.blocks = world_buffer(world, world->held.blocks.name)};
    mpmrt_status status = restore(world, snapshot, &copy);
    bulk_state_free(&copy);
    return status;
}

static mpmrt_status snapshot_report(void *object, const char *key, report *report) {
    (void)key;
    const snapshot *snapshot = object;
    size_t lanes = (size_t)layout_lanes(&snapshot->bulk.particles.layout);
    report_add(report, "time", MPMRT_NUMBER(snapshot->time));
    report_add(report, "bytes",
               MPMRT_INTEGER((int64_t)(snapshot->bulk.particles.capacity * lanes * LANE_BYTES)));
    return MPMRT_OK;
}

const object_class snapshot_class = {"snapshot", snapshot_report, NULL, snapshot_free};
