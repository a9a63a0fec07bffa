/* The fields of a simulation's particles and nodes. */
#include "particles/fields.h"
#include "api/runtime.h"
#include "gpu/borrowed_context.h"
#include "gpu/resolution.h"
#include "particles/grid.h"
#include "particles/own_field.h"

typedef mpmrt_status field_writer(world *world, const char *field, const mpmrt_array *rows);
typedef mpmrt_status field_copier(world *world, const char *field, user_buffer **copy);

static mpmrt_status write_with(field_writer *write, mpmrt_runtime *runtime, mpmrt_handle simulation,
                               const char *field, mpmrt_value rows) {
    ENTER_WORLD(runtime, simulation);
    const param expected = {field ? field : "the field", PARAM_VALUE,
                            .meaning = "an array, a list of rows or a buffer",
                            .kinds = KIND(ARRAY) | KIND(HANDLE)};
    TRY(param_store(&expected, world->errors, rows, &(int){0}, &rows));
    if (rows.kind == MPMRT_KIND_ARRAY) {
        return write(world, field, &rows.array);
    }
    mpmrt_array read; /* a buffer's rows are read back, and checked like an array's */
    TRY(mpmrt_buffer_read(runtime, rows.handle, &read));
    mpmrt_status status = write(world, field, &read);
    mpmrt_array_free(&read);
    return status;
}

static mpmrt_status copy_with(field_copier *copy, mpmrt_runtime *runtime, mpmrt_handle simulation,
                              const char *field, mpmrt_handle *buffer) {
    ENTER_WORLD(runtime, simulation);
    user_buffer *made = NULL;
    TRY(runtime_prepare_object(runtime, buffer));
    TRY(copy(world, field, &made));
    return runtime_add(runtime, &user_buffer_class, made, NULL, buffer);
}

/* ---- Particles ------------------------------------------------------------------------------- */

mpmrt_status mpmrt_field_declare(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *settings) {
    ENTER_WORLD(runtime, simulation);
    return own_field_declare(world, settings);
}

mpmrt_status mpmrt_fields(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry **fields) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    fields_report(world, &made);
    return runtime_return(runtime, MPMRT_OK, &made, fields);
}

mpmrt_status mpmrt_read(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                        mpmrt_array *rows) {
    ENTER_WORLD(runtime, simulation);
    field_name name = FIELD_ID;
    TRY(runtime_need(runtime, rows));
    TRY(field_find(world, field, &name));
    return field_read(world, name, rows);
}

static mpmrt_status write_particles(world *world, const char *field, const mpmrt_array *rows) {
    field_name name = FIELD_ID;
    TRY(field_find(world, field, &name));
    return field_write(world, name, rows);
}

mpmrt_status mpmrt_write(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                         mpmrt_value rows) {
    return write_with(write_particles, runtime, simulation, field, rows);
}

static mpmrt_status copy_particles(world *world, const char *field, user_buffer **copy) {
    field_name name = FIELD_ID;
    TRY(field_find(world, field, &name));
    const settings *settings = &world->settings;
    double spacing = 0;
    if (name == FIELD_POSITION &&
        unresolved_axis(ALL_AXES, settings->domain.min, settings->domain.max,
                        FINEST_POSITION * settings->dx, &spacing) >= 0) {
        warn(world->errors,
             "a buffer's floats round these positions to %g m; sim:read gives doubles, "
             "and sim:kernel takes relative_to",
             spacing);
    }
    return field_copy(world, name, copy);
}

mpmrt_status mpmrt_copy(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                        mpmrt_handle *buffer) {
    return copy_with(copy_particles, runtime, simulation, field, buffer);
}

mpmrt_status mpmrt_copy_to_gl(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                              uint32_t gl_buffer, size_t *count) {
    ENTER_WORLD(runtime, simulation);
    user_buffer *copy = NULL;
    TRY(runtime_need(runtime, count));
    if (!world->gpu->borrowed_context) {
        return REFUSE(world->errors, "only a host that has lent its context has OpenGL buffers");
    }
    TRY(copy_particles(world, field, &copy));
    mpmrt_status status =
        borrowed_context_fill(world->gpu, gl_buffer, copy->buffer.id, copy->count * sizeof(float));
    user_buffer_class.free(copy);
    *count = status ? *count : world->particles.count;
    return status;
}

/* ---- Nodes ----------------------------------------------------------------------------------- */

mpmrt_status mpmrt_grid_read(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                             mpmrt_array *rows) {
    ENTER_WORLD(runtime, simulation);
    TRY(runtime_need(runtime, rows));
    return grid_read(world, field, rows);
}

mpmrt_status mpmrt_grid_write(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                              mpmrt_value rows) {
    return write_with(grid_write, runtime, simulation, field, rows);
}

mpmrt_status mpmrt_grid_copy(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                             mpmrt_handle *buffer) {
    return copy_with(grid_copy, runtime, simulation, field, buffer);
}

mpmrt_status mpmrt_grid_totals(mpmrt_runtime *runtime, mpmrt_handle simulation,
                               const mpmrt_entry **totals) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    return runtime_return(runtime, grid_report_totals(world, &made), &made, totals);
}
