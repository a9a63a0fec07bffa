#include "save/checkpoint.h"

#include <string.h>

#include "base/array.h"
#include "io/archive.h"
#include "particles/origins.h"
#include "particles/own_field.h"
#include "save/columns.h"
#include "save/state.h"

/* ---- Saving ---------------------------------------------------------------------------------- */

/* A file that is being written. */
typedef struct outgoing {
    report small; /* the entries that go through the codec */
    columns columns;
    mpmrt_array origins, held;
    dynarray entries;
} outgoing;

static mpmrt_status list_origins(world *world, mpmrt_array *rows) {
    TRY(origins_forget_removed(world));
    *rows = (mpmrt_array){MPMRT_DOUBLE, world->settings.dimension, world->origins.count};
    TRY(array_allocate(rows, world->errors));
    for (size_t row = 0; row < rows->count; row++) {
        memcpy((double *)rows->data + row * (size_t)rows->width,
               ((const origin *)world->origins.items)[row].at, array_row_size(rows));
    }
    return MPMRT_OK;
}

static mpmrt_status compose(world *world, const char *note, outgoing *outgoing) {
    codec codec = {CODEC_SAVE, &outgoing->small};
    codec_text(&codec, "writer", "mpmrt " MPMRT_VERSION);
    codec_text(&codec, "note", note);
    codec_count(&codec, "ids_used", world->particles.ids_used, UINT32_MAX);
    TRY(state_serialize(&codec, world));
    own_fields_save(&world->particles.layout, &outgoing->small);
    TRY(list_origins(world, &outgoing->origins));
    TRY(columns_save(world, &outgoing->columns));
    TRY(held_grid_download(&world->held, &outgoing->held));
    const mpmrt_entry *entry = NULL;
    TRY(report_finish(&outgoing->small, world->errors, &entry));
    for (; entry->key; entry++) {
        dynarray_add(&outgoing->entries, entry);
    }
    const mpmrt_entry arrays[] = {
        {"resting", MPMRT_ARRAY(MPMRT_UINT, 1, world->resting.count, world->resting.items)},
        {"origins", {MPMRT_KIND_ARRAY, .array = outgoing->origins}},
        {"held.blocks", {MPMRT_KIND_ARRAY, .array = outgoing->held}}};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        dynarray_add(&outgoing->entries, &arrays[i]);
    }
    for (size_t i = 0; i <= outgoing->columns.count; i++) { /* with the entry that ends the list */
        dynarray_add(&outgoing->entries, &outgoing->columns.entries[i]);
    }
    return dynarray_check(&outgoing->entries, world->errors);
}

mpmrt_status checkpoint_save(world *world, const char *path, const char *note) {
    outgoing outgoing = {.entries = DYNARRAY_OF(mpmrt_entry)};
    mpmrt_status status = compose(world, note, &outgoing);
    status = status ? status : archive_write(world->errors, path, outgoing.entries.items);
    report_clear(&outgoing.small);
    columns_free(&outgoing.columns);
    mpmrt_array_free(&outgoing.origins);
    mpmrt_array_free(&outgoing.held);
    dynarray_free(&outgoing.entries);
    return status;
}

/* ---- Restoring ------------------------------------------------------------------------------- */

/* A file that is being read. Its bulk state is checked and allocated before the world changes. */
typedef struct incoming {
    const char *path;
    archive archive;
    list index;
    bulk_state bulk;
} incoming;

static mpmrt_status check_sound(errors *errors, const char *path, const char *fault) {
    return fault && fault[0]
               ? FAIL(errors, MPMRT_ERROR_FILE, "%s is corrupt: its entry %s is missing or unsound",
                      path, fault)
               : MPMRT_OK;
}

static bool has_rows(mpmrt_value value, mpmrt_scalar scalar, int width) {
    return value.kind == MPMRT_KIND_ARRAY && value.array.scalar == scalar &&
           value.array.width == width;
}

static mpmrt_status read_origins(world *world, const mpmrt_entry *entries, incoming *incoming) {
    mpmrt_array ids = entries_find(entries, "particles.id").array;
    mpmrt_value origins = entries_find(entries, "origins");
    mpmrt_value resting = entries_find(entries, "resting");
    if (!has_rows(origins, MPMRT_DOUBLE, world->settings.dimension) ||
        origins.array.count != ids.count || !has_rows(resting, MPMRT_UINT, 1)) {
        return check_sound(world->errors, incoming->path, "origins or resting");
    }
    for (size_t row = 0; row < ids.count; row++) {
        vector x = array_vector(&origins.array, row);
        dynarray_add(&incoming->bulk.origins,
                     &(origin){(uint32_t)array_get(&ids, row, 0), {x.at[0], x.at[1], x.at[2]}});
    }
    for (size_t row = 0; row < resting.array.count; row++) {
        dynarray_add(&incoming->bulk.resting, (const uint32_t *)resting.array.data + row);
    }
    TRY(dynarray_check(&incoming->bulk.origins, world->errors));
    return dynarray_check(&incoming->bulk.resting, world->errors);
}

static mpmrt_status read_held_grid(world *world, const mpmrt_entry *entries, incoming *incoming) {
    mpmrt_value blocks = entries_find(entries, "held.blocks");
    incoming->bulk.held.blocks = world_buffer(world, world->held.blocks.name);
    if (blocks.kind && !has_rows(blocks, MPMRT_UINT, blocks.array.width)) {
        return check_sound(world->errors, incoming->path, "held.blocks");
    }
    return blocks.kind ? held_grid_upload(&incoming->bulk.held, &blocks.array) : MPMRT_OK;
}

static mpmrt_status restore(world *world, incoming *incoming) {
    TRY(archive_read(world->errors, incoming->path, &incoming->archive));
    TRY(codec_make_index(world->errors, incoming->archive.entries.items, &incoming->index));
    errors reason = {0};
    codec codec = {CODEC_CHECK, .entries = incoming->archive.entries.items, &incoming->index,
                   .mismatch = &reason};
    column_limits limits = {(uint32_t)codec_size(&codec, "ids_used", 0, UINT32_MAX - 1),
                            (uint32_t)codec_size(&codec, "made.materials", 0, UINT32_MAX),
                            (uint32_t)codec_size(&codec, "separate.count", 0, MAX_FIELDS - 1)};
    mpmrt_status mismatch = codec.fault[0] ? MPMRT_OK : state_serialize(&codec, world);
    TRY(mismatch == MPMRT_ERROR_MEMORY ? mismatch : MPMRT_OK);
    TRY(check_sound(world->errors, incoming->path, codec.fault));
    if (mismatch) {
        return REFUSE(world->errors, "%s is from a different scene: %s", incoming->path,
                      reason.message);
    }
    const char *fault = NULL;
    TRY(columns_load(world, incoming->path, codec.entries, limits, &incoming->bulk.particles,
                     &fault));
    TRY(check_sound(world->errors, incoming->path, fault));
    TRY(read_held_grid(world, codec.entries, incoming));
    TRY(read_origins(world, codec.entries, incoming));
    return state_load(&codec, world, &incoming->bulk);
}

mpmrt_status checkpoint_restore(world *world, const char *path) {
    incoming incoming = {
        path, .bulk = {.origins = DYNARRAY_OF(origin), .resting = DYNARRAY_OF(uint32_t)}};
    mpmrt_status status = restore(world, &incoming);
    archive_free(&incoming.archive);
    list_free(&incoming.index, NULL);
    bulk_state_free(&incoming.bulk);
    return status;
}

mpmrt_status checkpoint_describe(errors *errors, const char *path, report *report) {
    archive archive;
    mpmrt_status status = archive_read(errors, path, &archive);
    codec codec = {CODEC_LOAD, .entries = archive.entries.items};
    if (!status) {
        report_add(report, "time", MPMRT_NUMBER(codec_number(&codec, "time", 0)));
        report_add(report, "steps", MPMRT_INTEGER(codec_count(&codec, "steps", 0, CODEC_MOST)));
        report_add(report, "note", MPMRT_TEXT(codec_text(&codec, "note", "")));
        status = check_sound(errors, path, codec.fault);
    }
    archive_free(&archive);
    return status;
}
