/* A host's own files, checkpoints, exports and surfaces. */
#include "api/runtime.h"
#include "io/output.h"
#include "output/export.h"
#include "output/surface.h"
#include "physics/air/air_fields.h"
#include "physics/nets/net_fields.h"
#include "rigid/collider_fields.h"
#include "save/checkpoint.h"

mpmrt_status mpmrt_check_readable(mpmrt_runtime *runtime, const char *path) {
    ENTER(runtime);
    TRY(runtime_need(runtime, path));
    return path_sandbox_check_read(&runtime->host.path_sandbox, &runtime->host.errors, path);
}

mpmrt_status mpmrt_check_writable(mpmrt_runtime *runtime, const char *path) {
    ENTER(runtime);
    TRY(runtime_need(runtime, path));
    return path_sandbox_check_write(&runtime->host.path_sandbox, &runtime->host.errors, path);
}

mpmrt_status mpmrt_make_folders(mpmrt_runtime *runtime, const char *path) {
    ENTER(runtime);
    TRY(mpmrt_check_writable(runtime, path));
    return make_folders_for(&runtime->host.errors, path);
}

static mpmrt_status write_bytes(FILE *file, errors *errors, const void *contents) {
    (void)errors;
    const mpmrt_array *bytes = contents;
    fwrite(bytes->data, 1, bytes->count, file);
    return MPMRT_OK;
}

mpmrt_status mpmrt_write_file(mpmrt_runtime *runtime, const char *path, const void *bytes,
                              size_t size) {
    ENTER(runtime);
    TRY(runtime_need(runtime, bytes));
    TRY(mpmrt_check_writable(runtime, path));
    return output_write(&runtime->host.errors, path, false, write_bytes,
                        &(mpmrt_array){.count = size, .data = (void *)bytes});
}

mpmrt_status mpmrt_flush(mpmrt_runtime *runtime) {
    ENTER(runtime);
    gpu *gpu = runtime->host.gpu;
    if (gpu && compiler_is_busy(gpu)) {
        TRY(gpu_enter(gpu));
        compiler_finish(gpu);
    }
    return writer_flush(&runtime->writer, &runtime->host.errors);
}

/* ---- Checkpoints ----------------------------------------------------------------------------- */

mpmrt_status mpmrt_save(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *path,
                        const mpmrt_entry *settings) {
    ENTER_WORLD(runtime, simulation);
    static const param params[] = {
        {"note", PARAM_VALUE, 0, 0, ANY, "", "text", .kinds = KIND(TEXT)}};
    mpmrt_value note;
    TRY(mpmrt_check_writable(runtime, path));
    TRY(params_create(PARAM_TABLE("save", params), world->errors, settings, 0, &note));
    TRY(mpmrt_flush(runtime));
    return checkpoint_save(world, path, note.kind ? note.text : "");
}

mpmrt_status mpmrt_checkpoint_info(mpmrt_runtime *runtime, const char *path,
                                   const mpmrt_entry **info) {
    ENTER(runtime);
    report made = {0};
    TRY(mpmrt_check_readable(runtime, path));
    return runtime_return(runtime, checkpoint_describe(&runtime->host.errors, path, &made), &made,
                          info);
}

/* ---- Exports --------------------------------------------------------------------------------- */

typedef struct export_request {
    bool in_background;
    mpmrt_value fields;
} export_request;

/* Only an export of particles takes `fields`, so other exports use a prefix of this table. */
static const param export_params[] = {
    {"background", PARAM_BOOLEAN, offsetof(export_request, in_background), 0, ANY, "", ""},
    FIELDS_PARAM(offsetof(export_request, fields)),
};

/* NULL for a stale handle. */
static const object_class *class_of(const mpmrt_runtime *runtime, mpmrt_handle object) {
    const registry_slot *slot = registry_slot_of(&runtime->host.registry, object);
    return slot ? slot->class : NULL;
}

mpmrt_status mpmrt_export(mpmrt_runtime *runtime, mpmrt_handle object, const char *path,
                          const mpmrt_entry *settings) {
    ENTER(runtime);
    /* A surface takes the first three formats, and every other object the last four. */
    static const char *const formats[] = {"obj", "ply", "vtu", "npz", "csv"};
    static file_writer *const writers[] = {write_obj, write_ply, write_vtu, write_npz, write_csv};
    TRY(mpmrt_check_writable(runtime, path));
    errors *errors = &runtime->host.errors;
    const object_class *class = class_of(runtime, object);
    bool is_surface = class == &surface_class;
    bool is_particles = !is_surface && class != &air_class && class != &net_class;
    export_request request = {0};
    TRY(params_create((param_table){"export", export_params, is_particles ? 2 : 1}, errors,
                      settings, 0, &request));
    int format = output_format(errors, path, formats + !is_surface, is_surface ? 3 : 4);
    if (format < 0) {
        return MPMRT_ERROR_ARGUMENT;
    }
    format += !is_surface;
    dataset *dataset = NULL;
    if (is_particles) {
        world *world = NULL;
        const char *fields = request.fields.kind ? request.fields.text : NULL;
        TRY(runtime_find_world(runtime, object, &world));
        TRY(particles_dataset(world, fields, format < 3, &dataset));
    } else {
        void *found = NULL;
        TRY(runtime_find(runtime, object, class, &found));
        TRY(is_surface            ? surface_dataset(found, &dataset)
            : class == &net_class ? net_dataset(found, &dataset)
                                  : air_dataset(found, &dataset));
    }
    return writer_write(&runtime->writer, errors, path,
                        (write_job){writers[format], dataset, dataset_free}, request.in_background);
}

/* ---- Surfaces -------------------------------------------------------------------------------- */

mpmrt_status mpmrt_surface_create(mpmrt_runtime *runtime, mpmrt_handle object,
                                  const mpmrt_entry *settings, mpmrt_handle *surface) {
    ENTER(runtime);
    struct surface *made = NULL;
    TRY(runtime_prepare_object(runtime, surface));
    if (class_of(runtime, object) == &collider_class) {
        collider *collider = registry_slot_of(&runtime->host.registry, object)->object;
        TRY(runtime_use_world(runtime, collider->world));
        TRY(entries_count(settings) > 0
                ? REFUSE(&runtime->host.errors, "a collider's surface takes no settings")
                : surface_of_collider(collider, &made));
    } else {
        world *world = NULL;
        TRY(runtime_find_world(runtime, object, &world));
        TRY(surface_of_world(world, settings, &made));
    }
    return runtime_add(runtime, &surface_class, made, NULL, surface);
}

mpmrt_status mpmrt_surface_read(mpmrt_runtime *runtime, mpmrt_handle surface, const char *part,
                                mpmrt_array *rows) {
    ENTER_OBJECT(runtime, surface, surface);
    TRY(runtime_need(runtime, part));
    TRY(runtime_need(runtime, rows));
    return surface_read(found, part, rows);
}
