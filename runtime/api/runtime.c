#include "api/runtime.h"

#include <stdlib.h>

#include "sim/models.h"

mpmrt_runtime *mpmrt_runtime_create(void) {
    mpmrt_runtime *runtime = calloc(1, sizeof *runtime);
    if (!runtime) {
        return NULL;
    }
    runtime->options.device = -1;
    runtime->host.registry.errors = &runtime->host.errors;
    if (models_load(&runtime->host.models, &runtime->host.errors)) {
        mpmrt_runtime_destroy(runtime);
        return NULL;
    }
    return runtime;
}

void mpmrt_runtime_destroy(mpmrt_runtime *runtime) {
    if (!runtime) {
        return;
    }
    errors lost;
    if (writer_flush(&runtime->writer, &lost)) {
        warn(&runtime->host.errors, "%s", lost.message);
    }
    if (runtime->host.gpu) {
        gpu_make_current(runtime->host.gpu);
    }
    registry_free(&runtime->host.registry);
    gpu_close(runtime->host.gpu);
    list_free(&runtime->host.models, model_free);
    report_clear(&runtime->report);
    free(runtime);
}

void mpmrt_set_log(mpmrt_runtime *runtime, mpmrt_log *log, void *user) {
    if (runtime) {
        runtime->host.errors.log = log;
        runtime->host.errors.log_user = user;
    }
}

const char *mpmrt_message(const mpmrt_runtime *runtime) {
    return runtime ? runtime->host.errors.message : "the runtime is NULL";
}

void mpmrt_interrupt(mpmrt_runtime *runtime) {
    if (runtime) {
        atomic_store(&runtime->host.interrupted, true);
    }
}

mpmrt_status mpmrt_configure(mpmrt_runtime *runtime, const mpmrt_entry *settings) {
    static const param params[] = {
        {"device", PARAM_INTEGER, offsetof(gpu_options, device), -1, RANGE(0, 63), "",
         "the EGL device to run on"},
        {"headless", PARAM_BOOLEAN, offsetof(gpu_options, headless), 0, ANY, "",
         "never use a display"},
    };
    TRY(runtime_enter(runtime, runtime));
    errors *errors = &runtime->host.errors;
    if (runtime->host.gpu) {
        return REFUSE(errors, "the runtime must be configured before it first uses the GPU");
    }
    gpu_options options;
    TRY(params_create(PARAM_TABLE("runtime", params), errors, settings, 0, &options));
    runtime->options = options;
    return MPMRT_OK;
}

mpmrt_status mpmrt_info(mpmrt_runtime *runtime, const mpmrt_entry **info) {
    TRY(runtime_enter(runtime, info));
    TRY(runtime_use_gpu(runtime));
    report made = {0};
    gpu_report(runtime->host.gpu, &made);
    return runtime_return(runtime, MPMRT_OK, &made, info);
}

mpmrt_status runtime_enter(mpmrt_runtime *runtime, const void *result) {
    if (!runtime) {
        return MPMRT_ERROR_ARGUMENT;
    }
    return result ? MPMRT_OK : REFUSE(&runtime->host.errors, "a pointer that is needed is NULL");
}

mpmrt_status runtime_use_gpu(mpmrt_runtime *runtime) {
    if (!runtime->host.gpu) {
        TRY(gpu_open(runtime->options, &runtime->host.errors, &runtime->host.gpu));
    }
    gpu_make_current(runtime->host.gpu);
    return MPMRT_OK;
}

mpmrt_status runtime_prepare_object(mpmrt_runtime *runtime, const mpmrt_handle *handle) {
    TRY(runtime_enter(runtime, handle));
    TRY(runtime_use_gpu(runtime));
    return registry_reserve(&runtime->host.registry);
}

mpmrt_status runtime_find(mpmrt_runtime *runtime, mpmrt_handle handle, const object_class *class,
                          void **found) {
    TRY(runtime_enter(runtime, found));
    TRY(registry_find(&runtime->host.registry, handle, class, NULL, found));
    return runtime_use_gpu(runtime);
}

mpmrt_status runtime_use_world(mpmrt_runtime *runtime, const world *world) {
    TRY(world_check_idle(world));
    return runtime_use_gpu(runtime);
}

mpmrt_status runtime_find_world(mpmrt_runtime *runtime, mpmrt_handle handle, world **found) {
    TRY(runtime_enter(runtime, found));
    TRY(registry_find(&runtime->host.registry, handle, &world_class, NULL, (void **)found));
    return runtime_use_world(runtime, *found);
}

mpmrt_status runtime_prepare_part(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                  const mpmrt_handle *part, world **found) {
    TRY(runtime_enter(runtime, part));
    TRY(runtime_find_world(runtime, simulation, found));
    return registry_reserve(&runtime->host.registry);
}

/* The last list is freed only now, since the call's arguments may have pointed into it. */
mpmrt_status runtime_return(mpmrt_runtime *runtime, mpmrt_status status, report *made,
                            const mpmrt_entry **entries) {
    status = status ? status : report_finish(made, &runtime->host.errors, entries);
    if (status) {
        report_clear(made);
        return status;
    }
    report_clear(&runtime->report);
    runtime->report = *made;
    return MPMRT_OK;
}
