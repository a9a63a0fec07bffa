#include "save/checkpoint.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "io/archive.h"
#include "physics/heat/phases.h"
#include "physics/heat/thermal.h"
#include "save/columns.h"
#include "save/saved_parts.h"
#include "save/saved_scene.h"

/* ---- The world's own state ------------------------------------------------------------------- */

#define NUMBERS(name, member, count)                                                               \
    { name, offsetof(world, member), count }

static const member numbers[] = {
    NUMBERS("time", time, 1),
    NUMBERS("last_dt", last_dt, 1),
    NUMBERS("landing.end", final_substeps.end, 1),
    NUMBERS("landing.dt", final_substeps.dt, 1),
    NUMBERS("gravity", settings.gravity.at, 3),
    NUMBERS("damping", settings.damping, 1),
    NUMBERS("flip", settings.flip, 1),
    NUMBERS("walls.min", settings.wall_box.min.at, 3),
    NUMBERS("walls.max", settings.wall_box.max.at, 3),
};

/* The files of earlier releases lack these. */
static const member later_numbers[] = {
    NUMBERS("heat_speed", settings.heat_speed, 1),
    NUMBERS("ambient_temperature", settings.ambient_temperature, 1),
    NUMBERS("heat_transfer", settings.heat_transfer, 1),
    NUMBERS("emissivity", settings.emissivity, 1),
    NUMBERS("wall_temperature", settings.wall_temperature, MAX_FACES),
    NUMBERS("magnetic_field", settings.magnetic_field.at, 3),
    NUMBERS("magnetic_turn.span", magnetic_turn.span, 1),
    NUMBERS("magnetic_turn.elapsed", magnetic_turn.elapsed, 1),
};

static void serialize_amount(codec *codec, const char *name, amount *amount) {
    codec_enter(codec, "ledger.%s.", name);
    amount->mass = codec_number(codec, "mass", amount->mass);
    codec_numbers(codec, "momentum", amount->momentum.at, 3);
}

static void serialize_ledger(codec *codec, ledger *ledger) {
    codec_enter(codec, "ledger.");
    ledger->is_open = codec_flag(codec, "is_open", ledger->is_open);
    ledger->in_change = codec_flag(codec, "in_change", ledger->in_change);
    serialize_amount(codec, "at_start", &ledger->at_start);
    serialize_amount(codec, "before_change", &ledger->before_change);
    for (int source = 0; source < LEDGER_SOURCES; source++) {
        serialize_amount(codec, ledger_names[source], &ledger->gained[source]);
    }
}

#define COUNT(name, member) world->member = codec_count(codec, name, world->member, CODEC_MOST)

static void serialize_world(codec *codec, world *world, void *saved_plan) {
    final_substeps *final_substeps = &world->final_substeps;
    bool is_landing =
        final_substeps->revision == world->revision && world->steps < final_substeps->last;
    codec_enter(codec, "%s", "");
    codec_members(codec, numbers, COUNT_OF(numbers), world);
    for (size_t i = 0; i < COUNT_OF(later_numbers); i++) {
        codec_members(codec, &later_numbers[i], codec_has(codec, later_numbers[i].name), world);
    }
    COUNT("steps", steps);
    COUNT("health.retries", health.retries);
    COUNT("health.speed_caps", health.speed_caps);
    COUNT("health.clamps", health.clamps);
    COUNT("health.removed", health.removed);
    if (codec_has(codec, "health.unconverged")) {
        COUNT("health.unconverged", health.unconverged);
    }
    if (codec_has(codec, "held.left")) { /* from version 2 */
        hold *hold = &world->held.hold;
        COUNT("health.refused_splits", health.refused_splits);
        COUNT("health.refused_shifts", health.refused_shifts);
        hold->left = codec_number(codec, "held.left", hold->left);
        hold->unshifted = codec_number(codec, "held.unshifted", hold->unshifted);
        hold->goes_on = codec_flag(codec, "held.goes_on", hold->goes_on);
    }
    int64_t left = codec_size(codec, "landing.steps",
                              is_landing ? final_substeps->last - world->steps : 0, 1000);
    if (codec->mode == CODEC_LOAD) {
        *final_substeps = (struct final_substeps){final_substeps->end, final_substeps->dt,
                                                  world->steps + left, world->revision};
    }
    world->collider_table.means_are_over =
        codec_flag(codec, "means_are_over", world->collider_table.means_are_over);
    int64_t fields = codec_size(codec, "separate.count", world->separate.count, MAX_FIELDS - 1);
    codec_numbers(codec, "separate.friction", world->separate.friction, (size_t)fields + 1);
    world->separate.count = codec->mode == CODEC_LOAD ? (uint32_t)fields : world->separate.count;
    serialize_ledger(codec, &world->ledger);
    codec_enter(codec, "solver.");
    world->solver_class->serialize_plan(codec, saved_plan);
}

/* ---- Saving ---------------------------------------------------------------------------------- */

typedef struct draft {
    report small;
    columns columns;
    mpmrt_array origins, held;
    void *saved_plan;
    dynarray entries;
} draft;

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

static mpmrt_status compose(world *world, const char *note, draft *draft) {
    codec codec = {CODEC_SAVE, &draft->small};
    codec_text(&codec, "writer", "mpmrt " MPMRT_VERSION);
    codec_text(&codec, "note", note);
    codec_count(&codec, "ids_used", world->particles.ids_used, UINT32_MAX);
    world->solver_class->save_plan(world->solver, draft->saved_plan);
    serialize_world(&codec, world, draft->saved_plan);
    TRY(scene_save(&codec, world));
    TRY(parts_save(&codec, world));
    TRY(list_origins(world, &draft->origins));
    TRY(columns_save(world, &draft->columns));
    TRY(held_grid_download(&world->held, &draft->held));
    const mpmrt_entry *entry = NULL;
    TRY(report_finish(&draft->small, world->errors, &entry));
    for (; entry->key; entry++) {
        dynarray_add(&draft->entries, entry);
    }
    dynarray_add(&draft->entries,
                 &(mpmrt_entry){"resting", MPMRT_ARRAY(MPMRT_UINT, 1, world->resting.count,
                                                       world->resting.items)});
    dynarray_add(&draft->entries,
                 &(mpmrt_entry){"origins", {MPMRT_KIND_ARRAY, .array = draft->origins}});
    dynarray_add(&draft->entries,
                 &(mpmrt_entry){"held.blocks", {MPMRT_KIND_ARRAY, .array = draft->held}});
    for (size_t i = 0; i <= draft->columns.count; i++) {
        dynarray_add(&draft->entries, &draft->columns.entries[i]);
    }
    return dynarray_check(&draft->entries, world->errors);
}

mpmrt_status checkpoint_save(world *world, const char *path, const char *note) {
    draft draft = {.saved_plan = malloc(world->solver_class->plan_size),
                   .entries = DYNARRAY_OF(mpmrt_entry)};
    mpmrt_status status =
        draft.saved_plan ? compose(world, note, &draft) : OUT_OF_MEMORY(world->errors);
    status = status ? status : archive_write(world->errors, path, draft.entries.items);
    report_clear(&draft.small);
    columns_free(&draft.columns);
    mpmrt_array_free(&draft.origins);
    mpmrt_array_free(&draft.held);
    dynarray_free(&draft.entries);
    free(draft.saved_plan);
    return status;
}

/* ---- Restoring ------------------------------------------------------------------------------- */

/* All that takes memory is made before the world changes. */
typedef struct arrival {
    const char *path;
    archive archive;
    list index;
    particles particles;
    held_grid held;
    dynarray origins, resting;
    void *saved_plan;
} arrival;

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

static mpmrt_status read_piles(world *world, const mpmrt_entry *entries, arrival *arrival) {
    mpmrt_array ids = entries_find(entries, "particles.id").array;
    mpmrt_value origins = entries_find(entries, "origins");
    mpmrt_value resting = entries_find(entries, "resting");
    if (!has_rows(origins, MPMRT_DOUBLE, world->settings.dimension) ||
        origins.array.count != ids.count || !has_rows(resting, MPMRT_UINT, 1)) {
        return check_sound(world->errors, arrival->path, "origins or resting");
    }
    for (size_t row = 0; row < ids.count; row++) {
        vector x = array_vector(&origins.array, row);
        dynarray_add(&arrival->origins,
                     &(origin){(uint32_t)array_get(&ids, row, 0), {x.at[0], x.at[1], x.at[2]}});
    }
    for (size_t row = 0; row < resting.array.count; row++) {
        dynarray_add(&arrival->resting, (const uint32_t *)resting.array.data + row);
    }
    TRY(dynarray_check(&arrival->origins, world->errors));
    return dynarray_check(&arrival->resting, world->errors);
}

static mpmrt_status read_held_grid(world *world, const mpmrt_entry *entries, arrival *arrival) {
    mpmrt_value blocks = entries_find(entries, "held.blocks");
    arrival->held.blocks = buffer_named(world->gpu, &world->memory, world->held.blocks.name);
    if (blocks.kind && !has_rows(blocks, MPMRT_UINT, blocks.array.width)) {
        return check_sound(world->errors, arrival->path, "held.blocks");
    }
    return blocks.kind ? held_grid_upload(&arrival->held, &blocks.array) : MPMRT_OK;
}

static mpmrt_status prepare(world *world, arrival *arrival) {
    TRY(archive_read(world->errors, arrival->path, &arrival->archive));
    TRY(codec_make_index(world->errors, arrival->archive.entries.items, &arrival->index));
    codec codec = {CODEC_CHECK, .entries = arrival->archive.entries.items, &arrival->index};
    column_limits limits = {(uint32_t)codec_size(&codec, "ids_used", 0, UINT32_MAX - 1),
                            (uint32_t)codec_size(&codec, "made.materials", 0, UINT32_MAX),
                            (uint32_t)codec_size(&codec, "separate.count", 0, MAX_FIELDS - 1)};
    serialize_world(&codec, world, arrival->saved_plan);
    errors reason = {0};
    mpmrt_status mismatch = codec.fault[0] ? MPMRT_OK : scene_match(&codec, world, &reason);
    mismatch = mismatch || codec.fault[0] ? mismatch : parts_match(&codec, world, &reason);
    if (mismatch == MPMRT_ERROR_MEMORY) {
        return OUT_OF_MEMORY(world->errors);
    }
    TRY(check_sound(world->errors, arrival->path, codec.fault));
    if (mismatch) {
        return REFUSE(world->errors, "%s is from a different scene: %s", arrival->path,
                      reason.message);
    }
    const char *fault = NULL;
    TRY(columns_load(world, codec.entries, limits, &arrival->particles, &fault));
    TRY(check_sound(world->errors, arrival->path, fault));
    TRY(read_held_grid(world, codec.entries, arrival));
    return read_piles(world, codec.entries, arrival);
}

static mpmrt_status enter(world *world, arrival *arrival) {
    codec codec = {CODEC_LOAD, .entries = arrival->archive.entries.items, &arrival->index};
    bool is_same_scene = true;
    TRY(parts_load(&codec, world, &is_same_scene));
    scene_load(&codec, world);
    particles particles = world->particles;
    world->particles = arrival->particles;
    arrival->particles = particles;
    held_grid_swap(&world->held, &arrival->held);
    dynarray_swap(&world->origins, &arrival->origins);
    dynarray_swap(&world->resting, &arrival->resting);
    program_reset(&world->program);
    world_rearrange(world);
    world_end_hold(world);       /* an older file has none */
    world->health = (health){0}; /* an older file lacks some counts */
    serialize_world(&codec, world, arrival->saved_plan);
    world->solver_class->restore_plan(world->solver, is_same_scene ? arrival->saved_plan : NULL);
    TRY(phases_update(world));
    TRY(heat_switch_on_for_parts(world));
    return gpu_check(world->gpu);
}

mpmrt_status checkpoint_restore(world *world, const char *path) {
    arrival arrival = {path, .origins = DYNARRAY_OF(origin), .resting = DYNARRAY_OF(uint32_t),
                       .saved_plan = calloc(1, world->solver_class->plan_size)};
    mpmrt_status status =
        arrival.saved_plan ? prepare(world, &arrival) : OUT_OF_MEMORY(world->errors);
    status = status ? status : enter(world, &arrival);
    archive_free(&arrival.archive);
    list_free(&arrival.index, NULL);
    particles_free(&arrival.particles);
    buffer_release(&arrival.held.blocks);
    dynarray_free(&arrival.origins);
    dynarray_free(&arrival.resting);
    free(arrival.saved_plan);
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
