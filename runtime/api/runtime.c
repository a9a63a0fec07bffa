#include "api/runtime.h"

#include <stdlib.h>

#include "constitutive/models.h"
#include "step/simulation.h"

const char *mpmrt_version(void) {
    return MPMRT_VERSION;
}

mpmrt_runtime *mpmrt_runtime_create(void) {
    mpmrt_runtime *runtime = calloc(1, sizeof *runtime);
    if (!runtime) {
        return NULL;
    }
    runtime->options = (gpu_options){.device = -1, .local_rank = -1};
    runtime->host.registry.errors = &runtime->host.errors;
    runtime->host.systems = all_systems;
    void *locale = os_use_c_locale();
    mpmrt_status status = models_load(&runtime->host.models, all_systems, &runtime->host.errors);
    os_restore_locale(locale);
    if (status) {
        mpmrt_runtime_destroy(runtime);
        return NULL;
    }
    return runtime;
}

/* Fails unless the runtime's context is current, since its OpenGL names would otherwise delete
 * objects of another context. */
static mpmrt_status free_objects(mpmrt_runtime *runtime) {
    ENTER(runtime);
    host *host = &runtime->host;
    if (runtime->depth > 1) {
        return REFUSE(&host->errors, "it is in the middle of a call");
    }
    if (writer_flush(&runtime->writer, &host->errors)) {
        warn(&host->errors, "%s", host->errors.message);
    }
    TRY(host->gpu ? gpu_enter(host->gpu) : MPMRT_OK);
    registry_free(&host->registry);
    gpu_close(host->gpu);
    host->gpu = NULL;
    return MPMRT_OK;
}

void mpmrt_runtime_destroy(mpmrt_runtime *runtime) {
    if (!runtime) {
        return;
    }
    if (free_objects(runtime)) {
        warn(&runtime->host.errors, "the runtime is not freed: %s", runtime->host.errors.message);
        return;
    }
    path_sandbox_free(&runtime->host.path_sandbox);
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

void mpmrt_clear_interrupt(mpmrt_runtime *runtime) {
    if (runtime) {
        atomic_store(&runtime->host.interrupted, false);
    }
}

static mpmrt_status check_unopened(mpmrt_runtime *runtime) {
    return runtime->host.gpu ? REFUSE(&runtime->host.errors,
                                      "the runtime must be configured before it first uses the GPU")
                             : MPMRT_OK;
}

mpmrt_status mpmrt_configure(mpmrt_runtime *runtime, const mpmrt_entry *settings) {
    ENTER(runtime);
    static const param params[] = {
        {"device", PARAM_INTEGER, offsetof(gpu_options, device), -1, RANGE(0, 63), "",
         "the device to run on"},
        {"local_rank", PARAM_INTEGER, offsetof(gpu_options, local_rank), -1, RANGE(0, 1e9), "",
         "the number of this process among those that share the machine's GPUs"},
        {"headless", PARAM_BOOLEAN, offsetof(gpu_options, headless), 0, ANY, "",
         "never use a display"},
    };
    errors *errors = &runtime->host.errors;
    TRY(check_unopened(runtime));
    gpu_options options = {0};
    TRY(params_create(PARAM_TABLE("runtime", params), errors, settings, 0, &options));
    runtime->options = options;
    return MPMRT_OK;
}

mpmrt_status mpmrt_lend_context(mpmrt_runtime *runtime, mpmrt_gl_loader *load) {
    ENTER(runtime);
    TRY(runtime_need(runtime, load ? runtime : NULL));
    TRY(check_unopened(runtime));
    runtime->options.load = load;
    mpmrt_status status = runtime_use_gpu(runtime);
    runtime->options.load =
        NULL; /* after a failure, the runtime can still create its own context */
    return status;
}

mpmrt_status mpmrt_confine(mpmrt_runtime *runtime, const char *inputs, const char *outputs) {
    ENTER(runtime);
    TRY(runtime_need(runtime, inputs));
    TRY(runtime_need(runtime, outputs));
    return path_sandbox_open(&runtime->host.path_sandbox, &runtime->host.errors, inputs, outputs);
}

bool mpmrt_is_confined(const mpmrt_runtime *runtime) {
    return runtime && path_sandbox_is_on(&runtime->host.path_sandbox);
}

mpmrt_status mpmrt_info(mpmrt_runtime *runtime, const mpmrt_entry **info) {
    ENTER(runtime);
    TRY(runtime_need(runtime, info));
    TRY(runtime_use_gpu(runtime));
    report made = {0};
    gpu_report(runtime->host.gpu, &made);
    return runtime_return(runtime, MPMRT_OK, &made, info);
}

/* ---- What the public functions share --------------------------------------------------------- */

mpmrt_status runtime_enter(mpmrt_runtime *runtime, mpmrt_runtime **entered) {
    if (!runtime) {
        return MPMRT_ERROR_ARGUMENT;
    }
    errors *errors = &runtime->host.errors;
    if (runtime->host.gpu && runtime->thread != os_thread_current()) {
        return REFUSE(errors, "a runtime belongs to the thread on which it first used the GPU");
    }
    if (errors->is_logging) {
        return MPMRT_ERROR_ARGUMENT;
    }
    if (runtime->depth++ == 0) {
        runtime->hosts_locale = os_use_c_locale();
    }
    *entered = runtime;
    return MPMRT_OK;
}

void runtime_leave(mpmrt_runtime **entered) {
    mpmrt_runtime *runtime = *entered;
    if (!runtime || --runtime->depth > 0) {
        return;
    }
    if (runtime->host.gpu) {
        runtime->host.is_stepping = false;
        gpu_leave(runtime->host.gpu);
    }
    os_restore_locale(runtime->hosts_locale);
}

mpmrt_status runtime_need(mpmrt_runtime *runtime, const void *pointer) {
    return pointer ? MPMRT_OK : REFUSE(&runtime->host.errors, "a pointer that is needed is NULL");
}

mpmrt_status runtime_check_frame(mpmrt_runtime *runtime) {
    return runtime->is_in_frame
               ? MPMRT_OK
               : REFUSE(&runtime->host.errors, "no frame has begun: call mpmrt_window_poll first");
}

mpmrt_status runtime_use_gpu(mpmrt_runtime *runtime) {
    if (!runtime->host.gpu) {
        TRY(gpu_open(runtime->options, &runtime->host.errors, &runtime->host.gpu));
        runtime->thread = os_thread_current();
    }
    return gpu_enter(runtime->host.gpu);
}

mpmrt_status runtime_prepare_object(mpmrt_runtime *runtime, const mpmrt_handle *handle) {
    TRY(runtime_need(runtime, handle));
    TRY(runtime_use_gpu(runtime));
    return registry_reserve(&runtime->host.registry);
}

mpmrt_status runtime_add(mpmrt_runtime *runtime, const object_class *class, void *object,
                         world *owner, mpmrt_handle *handle) {
    *handle = registry_add(&runtime->host.registry, class, object, owner);
    return MPMRT_OK;
}

mpmrt_status runtime_find(mpmrt_runtime *runtime, mpmrt_handle handle, const object_class *class,
                          void **found) {
    TRY(registry_find(&runtime->host.registry, handle, class, NULL, found));
    return runtime_use_gpu(runtime);
}

mpmrt_status runtime_use_world(mpmrt_runtime *runtime, const world *world) {
    TRY(world_check_idle(world));
    return runtime_use_gpu(runtime);
}

mpmrt_status runtime_find_world(mpmrt_runtime *runtime, mpmrt_handle handle, world **found) {
    TRY(registry_find(&runtime->host.registry, handle, &world_class, NULL, (void **)found));
    return runtime_use_world(runtime, *found);
}

mpmrt_status runtime_create_part(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *settings, part_maker *make,
                                 const object_class *class, mpmrt_handle *handle) {
    ENTER_WORLD(runtime, simulation);
    void *made = NULL;
    TRY(runtime_prepare_object(runtime, handle));
    TRY(make(world, settings, &made));
    return runtime_add(runtime, class, made, world, handle);
}

/* The previous result is freed only now, since this call's arguments may have pointed into it. */
mpmrt_status runtime_return(mpmrt_runtime *runtime, mpmrt_status status, report *made,
                            const mpmrt_entry **entries) {
    status = status ? status : runtime_need(runtime, entries);
    status = status ? status : report_finish(made, &runtime->host.errors, entries);
    if (status) {
        report_clear(made);
        return status;
    }
    report_clear(&runtime->report);
    runtime->report = *made;
    return MPMRT_OK;
}
