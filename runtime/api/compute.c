/* A user's own buffers and kernels. */
#include "api/runtime.h"
#include "compute/user_buffer.h"
#include "compute/user_kernel.h"
#include "scene/script_kernel.h"

mpmrt_status mpmrt_buffer_create(mpmrt_runtime *runtime, const char *type, mpmrt_value contents,
                                 mpmrt_handle *buffer) {
    ENTER(runtime);
    user_buffer *made = NULL;
    TRY(runtime_prepare_object(runtime, buffer));
    TRY(user_buffer_create(runtime->host.gpu, type, contents, &made));
    *buffer = registry_add(&runtime->host.registry, &user_buffer_class, made, NULL);
    return MPMRT_OK;
}

static mpmrt_status find_buffer(mpmrt_runtime *runtime, mpmrt_handle handle, user_buffer **found) {
    return runtime_find(runtime, handle, &user_buffer_class, (void **)found);
}

mpmrt_status mpmrt_buffer_read(mpmrt_runtime *runtime, mpmrt_handle buffer, mpmrt_array *rows) {
    ENTER(runtime);
    user_buffer *found = NULL;
    TRY(runtime_need(runtime, rows));
    TRY(find_buffer(runtime, buffer, &found));
    return user_buffer_read(found, rows);
}

mpmrt_status mpmrt_buffer_write(mpmrt_runtime *runtime, mpmrt_handle buffer, mpmrt_value rows) {
    ENTER(runtime);
    user_buffer *found = NULL;
    TRY(find_buffer(runtime, buffer, &found));
    return user_buffer_write(found, rows);
}

mpmrt_status mpmrt_buffer_fill(mpmrt_runtime *runtime, mpmrt_handle buffer, mpmrt_value row) {
    ENTER(runtime);
    user_buffer *found = NULL;
    TRY(find_buffer(runtime, buffer, &found));
    return user_buffer_fill(found, row);
}

mpmrt_status mpmrt_buffer_scan(mpmrt_runtime *runtime, mpmrt_handle buffer) {
    ENTER(runtime);
    user_buffer *found = NULL;
    TRY(find_buffer(runtime, buffer, &found));
    return user_buffer_scan(found);
}

mpmrt_status mpmrt_buffer_sort(mpmrt_runtime *runtime, mpmrt_handle keys,
                               const mpmrt_handle *values) {
    ENTER(runtime);
    user_buffer *sorted = NULL;
    user_buffer *moved = NULL;
    TRY(find_buffer(runtime, keys, &sorted));
    TRY(values ? find_buffer(runtime, *values, &moved) : MPMRT_OK);
    return user_buffer_sort(sorted, moved);
}

mpmrt_status mpmrt_buffer_reduce(mpmrt_runtime *runtime, mpmrt_handle buffer, const char *operation,
                                 mpmrt_array *row) {
    ENTER(runtime);
    user_buffer *found = NULL;
    TRY(runtime_need(runtime, row));
    TRY(find_buffer(runtime, buffer, &found));
    return user_buffer_reduce(found, operation, row);
}

mpmrt_status mpmrt_kernel_create(mpmrt_runtime *runtime, const mpmrt_entry *settings,
                                 mpmrt_handle *kernel) {
    ENTER(runtime);
    user_kernel *made = NULL;
    TRY(runtime_prepare_object(runtime, kernel));
    TRY(user_kernel_create(runtime->host.gpu, settings, &made));
    *kernel = registry_add(&runtime->host.registry, &user_kernel_class, made, NULL);
    return MPMRT_OK;
}

mpmrt_status mpmrt_kernel_dispatch(mpmrt_runtime *runtime, mpmrt_handle kernel, int64_t count,
                                   const mpmrt_entry *arguments) {
    ENTER(runtime);
    void *found = NULL;
    TRY(runtime_find(runtime, kernel, &user_kernel_class, &found));
    return user_kernel_dispatch(found, &runtime->host.registry, count, arguments);
}

static mpmrt_status create_script_kernel(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                         script_kernel_scope scope, const mpmrt_entry *settings,
                                         mpmrt_handle *kernel) {
    world *world = NULL;
    script_kernel *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, kernel, &world));
    TRY(script_kernel_create(world, scope, settings, &made));
    *kernel = registry_add(&runtime->host.registry, &script_kernel_class, made, world);
    return MPMRT_OK;
}

mpmrt_status mpmrt_particle_kernel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                          const mpmrt_entry *settings, mpmrt_handle *kernel) {
    ENTER(runtime);
    return create_script_kernel(runtime, simulation, OVER_PARTICLES, settings, kernel);
}

mpmrt_status mpmrt_grid_kernel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                      const mpmrt_entry *settings, mpmrt_handle *kernel) {
    ENTER(runtime);
    return create_script_kernel(runtime, simulation, OVER_NODES, settings, kernel);
}

mpmrt_status mpmrt_kernel_run(mpmrt_runtime *runtime, mpmrt_handle kernel) {
    ENTER(runtime);
    void *found = NULL;
    TRY(runtime_find(runtime, kernel, &script_kernel_class, &found));
    TRY(runtime_use_world(runtime, ((script_kernel *)found)->world));
    return script_kernel_run(found);
}
