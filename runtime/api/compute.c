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
    return runtime_add(runtime, &user_buffer_class, made, NULL, buffer);
}

mpmrt_status mpmrt_buffer_read(mpmrt_runtime *runtime, mpmrt_handle buffer, mpmrt_array *rows) {
    ENTER_OBJECT(runtime, buffer, user_buffer);
    TRY(runtime_need(runtime, rows));
    return user_buffer_read(found, rows);
}

mpmrt_status mpmrt_buffer_write(mpmrt_runtime *runtime, mpmrt_handle buffer, mpmrt_value rows) {
    ENTER_OBJECT(runtime, buffer, user_buffer);
    return user_buffer_write(found, rows);
}

mpmrt_status mpmrt_buffer_fill(mpmrt_runtime *runtime, mpmrt_handle buffer, mpmrt_value row) {
    ENTER_OBJECT(runtime, buffer, user_buffer);
    return user_buffer_fill(found, row);
}

mpmrt_status mpmrt_buffer_scan(mpmrt_runtime *runtime, mpmrt_handle buffer) {
    ENTER_OBJECT(runtime, buffer, user_buffer);
    return user_buffer_scan(found);
}

mpmrt_status mpmrt_buffer_sort(mpmrt_runtime *runtime, mpmrt_handle keys,
                               const mpmrt_handle *values) {
    ENTER_OBJECT(runtime, keys, user_buffer);
    void *moved = NULL;
    TRY(values ? runtime_find(runtime, *values, &user_buffer_class, &moved) : MPMRT_OK);
    return user_buffer_sort(found, moved);
}

mpmrt_status mpmrt_buffer_reduce(mpmrt_runtime *runtime, mpmrt_handle buffer, const char *operation,
                                 mpmrt_array *row) {
    ENTER_OBJECT(runtime, buffer, user_buffer);
    TRY(runtime_need(runtime, row));
    return user_buffer_reduce(found, operation, row);
}

mpmrt_status mpmrt_kernel_create(mpmrt_runtime *runtime, const mpmrt_entry *settings,
                                 mpmrt_handle *kernel) {
    ENTER(runtime);
    user_kernel *made = NULL;
    TRY(runtime_prepare_object(runtime, kernel));
    TRY(user_kernel_create(runtime->host.gpu, settings, &made));
    return runtime_add(runtime, &user_kernel_class, made, NULL, kernel);
}

mpmrt_status mpmrt_kernel_dispatch(mpmrt_runtime *runtime, mpmrt_handle kernel, int64_t count,
                                   const mpmrt_entry *arguments) {
    ENTER_OBJECT(runtime, kernel, user_kernel);
    return user_kernel_dispatch(found, &runtime->host.registry, count, arguments);
}

static mpmrt_status create_script_kernel(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                         script_kernel_scope scope, const mpmrt_entry *settings,
                                         mpmrt_handle *kernel) {
    ENTER_WORLD(runtime, simulation);
    script_kernel *made = NULL;
    TRY(runtime_prepare_object(runtime, kernel));
    TRY(script_kernel_create(world, scope, settings, &made));
    return runtime_add(runtime, &script_kernel_class, made, world, kernel);
}

mpmrt_status mpmrt_particle_kernel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                          const mpmrt_entry *settings, mpmrt_handle *kernel) {
    return create_script_kernel(runtime, simulation, OVER_PARTICLES, settings, kernel);
}

mpmrt_status mpmrt_grid_kernel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                      const mpmrt_entry *settings, mpmrt_handle *kernel) {
    return create_script_kernel(runtime, simulation, OVER_NODES, settings, kernel);
}

mpmrt_status mpmrt_grid_channel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                       const mpmrt_entry *settings, mpmrt_handle *channel) {
    return create_script_kernel(runtime, simulation, TO_CHANNEL, settings, channel);
}

mpmrt_status mpmrt_kernel_run(mpmrt_runtime *runtime, mpmrt_handle kernel) {
    ENTER_PART(runtime, kernel, script_kernel);
    return script_kernel_run(found);
}
