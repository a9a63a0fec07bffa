/* Colliders, emitters and sinks. */
#include "api/runtime.h"
#include "rigid/collider_fields.h"
#include "rigid/collider_list.h"
#include "scene/emitter.h"

mpmrt_status mpmrt_collider_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                   const mpmrt_entry *settings, mpmrt_handle *collider) {
    return runtime_create_part(runtime, simulation, settings, collider_create, &collider_class,
                               collider);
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
    return runtime_create_part(runtime, simulation, settings, emitter_create, &emitter_class,
                               emitter);
}

mpmrt_status mpmrt_sink_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                               const mpmrt_entry *settings, mpmrt_handle *sink) {
    return runtime_create_part(runtime, simulation, settings, sink_create, &sink_class, sink);
}
