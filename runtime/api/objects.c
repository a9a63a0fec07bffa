/* Making, reading, assigning and releasing objects. */
#include <stdio.h>

#include "api/runtime.h"
#include "constitutive/models.h"
#include "constitutive/presets.h"
#include "physics/heat/heater.h"
#include "rigid/collider_fields.h"
#include "rigid/collider_list.h"
#include "scene/body_create.h"
#include "scene/body_remove.h"
#include "scene/emitter.h"
#include "scene/force.h"
#include "scene/materials/material_create.h"
#include "scene/materials/material_object.h"
#include "scene/materials/specimen.h"
#include "shapes/kinds.h"
#include "step/clock.h"
#include "step/simulation.h"

mpmrt_status mpmrt_simulation_create(mpmrt_runtime *runtime, const mpmrt_entry *settings,
                                     mpmrt_handle *simulation) {
    ENTER(runtime);
    host *host = &runtime->host;
    struct settings checked;
    world *world = NULL;
    TRY(settings_create(host->systems, &host->errors, settings, &checked));
    TRY(runtime_prepare_object(runtime, simulation));
    TRY(world_create(host, &checked, all_solvers[checked.solver], &world));
    return runtime_add(runtime, &world_class, world, NULL, simulation);
}

mpmrt_status mpmrt_shape_create(mpmrt_runtime *runtime, const char *kind,
                                const mpmrt_entry *settings, mpmrt_handle *shape) {
    ENTER(runtime);
    TRY(runtime_need(runtime, shape));
    host *host = &runtime->host;
    struct shape *made = NULL;
    TRY(shape_needs_gpu(kind) ? runtime_use_gpu(runtime) : MPMRT_OK);
    TRY(registry_reserve(&host->registry));
    TRY(shape_create((shape_args){&host->errors, &host->registry, host->gpu, &host->path_sandbox},
                     kind, settings, &made));
    return runtime_add(runtime, &shape_class, made, NULL, shape);
}

mpmrt_status mpmrt_material_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                   const mpmrt_entry *settings, mpmrt_handle *material) {
    return runtime_create_part(runtime, simulation, settings, material_create, &material_class,
                               material);
}

mpmrt_status mpmrt_body_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                               const mpmrt_entry *settings, mpmrt_handle *body) {
    return runtime_create_part(runtime, simulation, settings, body_create, &body_class, body);
}

mpmrt_status mpmrt_force_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                const mpmrt_entry *settings, mpmrt_handle *force) {
    return runtime_create_part(runtime, simulation, settings, force_create, &force_class, force);
}

mpmrt_status mpmrt_collider_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                   const mpmrt_entry *settings, mpmrt_handle *collider) {
    return runtime_create_part(runtime, simulation, settings, collider_create, &collider_class,
                               collider);
}

mpmrt_status mpmrt_collider_move_to(mpmrt_runtime *runtime, mpmrt_handle collider,
                                    const mpmrt_entry *settings) {
    ENTER_OBJECT(runtime, collider, collider);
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

mpmrt_status mpmrt_model_define(mpmrt_runtime *runtime, const mpmrt_entry *settings) {
    ENTER(runtime);
    TRY(runtime_use_gpu(runtime));
    return models_define(&runtime->host.models, runtime->host.gpu, settings);
}

mpmrt_status mpmrt_models(mpmrt_runtime *runtime, const mpmrt_entry **models) {
    ENTER(runtime);
    report made = {0};
    models_report(&runtime->host.models, &made);
    return runtime_return(runtime, MPMRT_OK, &made, models);
}

mpmrt_status mpmrt_presets(mpmrt_runtime *runtime, const mpmrt_entry **presets) {
    ENTER(runtime);
    report made = {0};
    presets_report(&made);
    return runtime_return(runtime, MPMRT_OK, &made, presets);
}

mpmrt_status mpmrt_specimen_create(mpmrt_runtime *runtime, const mpmrt_entry *settings,
                                   mpmrt_handle *specimen) {
    ENTER(runtime);
    struct specimen *made = NULL;
    TRY(runtime_prepare_object(runtime, specimen));
    TRY(specimen_create(&runtime->host, all_solvers[SOLVER_MPM], settings, &made));
    return runtime_add(runtime, &specimen_class, made, NULL, specimen);
}

mpmrt_status mpmrt_specimen_drive(mpmrt_runtime *runtime, mpmrt_handle specimen,
                                  const mpmrt_entry *settings, mpmrt_array *history) {
    ENTER_OBJECT(runtime, specimen, specimen);
    TRY(runtime_need(runtime, history));
    return specimen_drive(found, settings, history);
}

static mpmrt_status find_slot(mpmrt_runtime *runtime, mpmrt_handle handle, registry_slot **slot) {
    *slot = registry_slot_of(&runtime->host.registry, handle);
    if (!*slot) {
        return FAIL(&runtime->host.errors, MPMRT_ERROR_HANDLE,
                    "the object has been closed, released or removed, or its simulation closed");
    }
    return runtime->host.gpu ? gpu_enter(runtime->host.gpu) : MPMRT_OK;
}

mpmrt_status mpmrt_get(mpmrt_runtime *runtime, mpmrt_handle object, const char *key,
                       const mpmrt_entry **entries) {
    ENTER(runtime);
    registry_slot *slot = NULL;
    TRY(find_slot(runtime, object, &slot));
    report made = {0};
    mpmrt_status status = slot->class->report(slot->object, key, &made);
    if (!status && key) {
        char what[64];
        snprintf(what, sizeof what, "%s field", slot->class->name);
        status = report_select(&made, &runtime->host.errors, what, key);
    }
    return runtime_return(runtime, status, &made, entries);
}

mpmrt_status mpmrt_set(mpmrt_runtime *runtime, mpmrt_handle object, const mpmrt_entry *settings) {
    ENTER(runtime);
    registry_slot *slot = NULL;
    TRY(find_slot(runtime, object, &slot));
    if (!slot->class->assign) {
        return REFUSE(&runtime->host.errors, "the fields of a %s cannot be assigned",
                      slot->class->name);
    }
    return slot->class->assign(slot->object, settings);
}

mpmrt_status mpmrt_remove(mpmrt_runtime *runtime, mpmrt_handle object) {
    ENTER(runtime);
    registry_slot *slot = NULL;
    TRY(find_slot(runtime, object, &slot));
    if (slot->class == &body_class) {
        TRY(runtime_use_world(runtime, slot->owner));
        return body_remove(slot->owner, slot->object);
    }
    if (!slot->class->remove) {
        return REFUSE(&runtime->host.errors, "a %s cannot be removed", slot->class->name);
    }
    if (slot->class == &heater_class) { /* the heater first gives the heat that is due */
        TRY(world_check_idle(slot->owner));
        TRY(clock_catch_up(slot->owner));
    }
    slot->class->remove(slot->object);
    registry_release(&runtime->host.registry, slot);
    return MPMRT_OK;
}

/* A garbage collector may call this at any time, so it keeps the last entries and message. */
mpmrt_status mpmrt_release(mpmrt_runtime *runtime, mpmrt_handle object) {
    ENTER(runtime);
    registry_slot *slot = registry_slot_of(&runtime->host.registry, object);
    if (!slot) {
        return MPMRT_ERROR_HANDLE;
    }
    if (slot->class == &world_class) {
        TRY(runtime_use_world(runtime, slot->object));
    } else if (runtime->host.gpu) {
        TRY(gpu_enter(runtime->host.gpu));
    }
    registry_release(&runtime->host.registry, slot);
    return MPMRT_OK;
}
