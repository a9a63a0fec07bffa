/* Colliders, emitters and sinks. */
#include "api/runtime.h"
#include "rigid/collider_fields.h"
#include "scene/emitter.h"

mpmrt_status mpmrt_collider_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                   const mpmrt_entry *settings, mpmrt_handle *collider) {
    ENTER(runtime);
    world *world = NULL;
    struct collider *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, collider, &world));
    TRY(collider_create(world, settings, &made));
    *collider = registry_add(&runtime->host.registry, &collider_class, made, world);
    return MPMRT_OK;
}

mpmrt_status mpmrt_collider_move_to(mpmrt_runtime *runtime, mpmrt_handle collider,
                                    const mpmrt_entry *settings) {
    ENTER(runtime);
    void *found = NULL;
    TRY(runtime_find(runtime, collider, &collider_class, &found));
    return collider_move_to(found, settings);
}

mpmrt_status mpmrt_emitter_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                  const mpmrt_entry *settings, mpmrt_handle *emitter) {
    ENTER(runtime);
    world *world = NULL;
    struct emitter *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, emitter, &world));
    TRY(emitter_create(world, settings, &made));
    *emitter = registry_add(&runtime->host.registry, &emitter_class, made, world);
    return MPMRT_OK;
}

mpmrt_status mpmrt_sink_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                               const mpmrt_entry *settings, mpmrt_handle *sink) {
    ENTER(runtime);
    world *world = NULL;
    collider *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, sink, &world));
    TRY(sink_create(world, settings, &made));
    *sink = registry_add(&runtime->host.registry, &sink_class, made, world);
    return MPMRT_OK;
}
