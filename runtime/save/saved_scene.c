#include "save/saved_scene.h"

#include <string.h>

static const char *const plurals[PART_KINDS] = {"materials", "bodies",    "forces", "emitters",
                                                "kernels",   "colliders", "sinks",  "heaters",
                                                "airs",      "magnets",   "nets"};

/* The files of earlier releases lack the later kinds. */
static int64_t serialize_made(codec *codec, int kind, int64_t now) {
    return kind < PART_HEATER || codec_has(codec, plurals[kind])
               ? codec_size(codec, plurals[kind], now, UINT32_MAX)
               : 0;
}

static void serialize_signature(codec *codec, scene_signature *scene_signature) {
    codec_enter(codec, "opening.");
    for (int kind = 0; kind < PART_KINDS; kind++) {
        scene_signature->made[kind] = serialize_made(codec, kind, scene_signature->made[kind]);
    }
    scene_signature->particles = codec_number(codec, "particles", scene_signature->particles);
    codec_numbers(codec, "sum", scene_signature->sum.at, 3);
    codec_numbers(codec, "min", scene_signature->box.min.at, 3);
    codec_numbers(codec, "max", scene_signature->box.max.at, 3);
    if (codec_has(codec, "version")) {
        int64_t version = codec_size(codec, "version", scene_signature->is_of_version_1 ? 1 : 2, 2);
        scene_signature->is_of_version_1 = version < 2;
        scene_signature->whole.particles =
            codec_number(codec, "whole.particles", scene_signature->whole.particles);
        scene_signature->whole.doubt =
            codec_number(codec, "whole.doubt", scene_signature->whole.doubt);
        codec_numbers(codec, "whole.sum", scene_signature->whole.sum.at, 3);
    } else {
        scene_signature->is_of_version_1 = true;
        scene_signature->whole = (headcount){scene_signature->particles, scene_signature->sum,
                                             scene_signature->whole.doubt};
    }
}

int64_t scene_made(codec *codec, part_kind kind) {
    codec_enter(codec, "made.");
    return serialize_made(codec, (int)kind, 0);
}

/* ---- Settings -------------------------------------------------------------------------------- */

/* As the script gave them, whatever checkpoint the world has gone on from. */
static settings scripted_settings(const world *world) {
    settings own = world->settings;
    if (world->opening.is_of_version_1) {
        own.transfer = world->opening.script_has_auto_transfer ? TRANSFER_AUTO : own.transfer;
        own.soften = world->opening.script_softens;
    }
    return own;
}

/* Those that the script gives the run of a checkpoint. In version 1 the default transfer was
 * "apic", and nothing was softened. */
static settings settings_for(const world *world, const scene_signature *saved) {
    settings own = scripted_settings(world);
    if (saved->is_of_version_1) {
        own.transfer = own.transfer == TRANSFER_AUTO ? TRANSFER_APIC : own.transfer;
        own.soften = false;
    }
    return own;
}

/* As text, which is exact, and serves the message too. */
static void spell(mpmrt_value value, text *text) {
    if (value.kind == MPMRT_KIND_TEXT) {
        text_add(text, "%s", value.text);
    } else if (value.kind == MPMRT_KIND_BOOLEAN) {
        text_add(text, value.boolean ? "true" : "false");
    } else if (value.kind == MPMRT_KIND_INTEGER) {
        text_add(text, "%lld", (long long)value.integer);
    } else {
        text_add(text, "nothing");
    }
}

static bool holds_numbers(mpmrt_value value) {
    return value.kind == MPMRT_KIND_NUMBER || value.kind == MPMRT_KIND_ARRAY;
}

static mpmrt_array numbers_of(mpmrt_value *value) {
    return value->kind == MPMRT_KIND_ARRAY ? value->array
                                           : (mpmrt_array){MPMRT_DOUBLE, 1, 1, &value->number};
}

static void explain(mpmrt_value value, errors *reason) {
    bool has_numbers = value.kind == MPMRT_KIND_ARRAY && value.array.scalar == MPMRT_DOUBLE;
    for (size_t i = 0; has_numbers && i < value.array.count; i++) {
        errors_append(reason, "%s%.12g", i ? ", " : "", ((const double *)value.array.data)[i]);
    }
    errors_append(reason, "%s", value.kind == MPMRT_KIND_TEXT ? value.text : "");
}

/* A setting that the file lacks is one that a later release has added. */
static mpmrt_status serialize_setting(codec *codec, const char *key, mpmrt_value own,
                                      errors *reason) {
    if (codec->mode == CODEC_SAVE) {
        report_at(codec->saved, own, "settings.%s", key);
        return MPMRT_OK;
    }
    mpmrt_value saved = codec_find(codec, key);
    bool is_same =
        own.kind == saved.kind &&
        (own.kind == MPMRT_KIND_TEXT
             ? strcmp(own.text, saved.text) == 0
             : saved.array.scalar == MPMRT_DOUBLE && own.array.count == saved.array.count &&
                   memcmp(own.array.data, saved.array.data, own.array.count * sizeof(double)) == 0);
    if (is_same || !saved.kind) {
        return MPMRT_OK;
    }
    errors_set(reason, "its %s is ", key);
    explain(saved, reason);
    errors_append(reason, ", and this simulation's ");
    explain(own, reason);
    return MPMRT_ERROR_ARGUMENT;
}

static mpmrt_status serialize_settings(codec *codec, const settings *settings, errors *reason) {
    report own = {0};
    settings_report(settings, &own);
    codec_enter(codec, "settings.");
    mpmrt_status status = own.failed ? OUT_OF_MEMORY(reason) : MPMRT_OK;
    for (mpmrt_entry *entry = own.entries; !status && entry < own.entries + own.count; entry++) {
        text words = {0};
        spell(entry->value, &words);
        mpmrt_value value =
            holds_numbers(entry->value)
                ? (mpmrt_value){MPMRT_KIND_ARRAY, .array = numbers_of(&entry->value)}
                : MPMRT_TEXT(text_string(&words));
        status = text_check(&words, reason);
        if (!status && setting_is_fixed(entry->key)) {
            status = serialize_setting(codec, entry->key, value, reason);
        }
        text_free(&words);
    }
    report_clear(&own);
    return status;
}

/* ---- The whole ------------------------------------------------------------------------------- */

mpmrt_status scene_save(codec *codec, const world *world) {
    scene_signature scene_signature = signature_of(world);
    TRY(serialize_settings(codec, &world->settings, world->errors));
    serialize_signature(codec, &scene_signature);
    codec_enter(codec, "made.");
    for (int kind = 0; kind < PART_KINDS; kind++) {
        codec_size(codec, plurals[kind], parts_made(world, (part_kind)kind), UINT32_MAX);
    }
    return MPMRT_OK;
}

static headcount headcount_in(const scene_signature *scene_signature, bool of_whole) {
    return of_whole ? scene_signature->whole
                    : (headcount){scene_signature->particles, scene_signature->sum};
}

/* Another device may fill a shape with a few particles more or less. */
static mpmrt_status match_particles(const scene_signature *saved_signature,
                                    const scene_signature *own_signature, double dx,
                                    errors *reason) {
    if (own_signature->particles == 0 ||
        own_signature->made[PART_BODY] > saved_signature->made[PART_BODY]) {
        return MPMRT_OK;
    }
    bool of_whole = saved_signature->is_of_version_1 || own_signature->is_of_version_1;
    headcount saved = headcount_in(saved_signature, of_whole);
    headcount own = headcount_in(own_signature, of_whole);
    if (!(fabs(own.particles - saved.particles) <= 0.005 * own.particles + own.doubt)) {
        return REFUSE(reason, "it began with %.0f particles, and this simulation with %.0f",
                      saved.particles, own.particles);
    }
    vector shift = vector_add_scaled(vector_scale(own.sum, 1 / fmax(own.particles, 1)),
                                     -1 / fmax(saved.particles, 1), saved.sum);
    /* The particles in doubt that one has and the other lacks may be anywhere among the rest. */
    double odd = fmin(fabs(own.particles - saved.particles), own.doubt) / fmax(own.particles, 1);
    return vector_length(shift) < dx / 4 + odd * vector_length(bounds_size(own_signature->box))
               ? MPMRT_OK
               : REFUSE(reason, "its particles began %.3g m away from this simulation's",
                        vector_length(shift));
}

mpmrt_status scene_match(codec *codec, const world *world, errors *reason) {
    scene_signature own = signature_of(world);
    scene_signature saved = {0};
    codec->mode = CODEC_LOAD;
    serialize_signature(codec, &saved);
    codec->mode = CODEC_CHECK;
    settings expected = settings_for(world, &saved);
    TRY(serialize_settings(codec, &expected, reason));
    for (int kind = 0; kind < PART_KINDS; kind++) {
        bool lacks = own.made[kind] < saved.made[kind] && kind != PART_BODY;
        if (lacks || own.made[kind] > scene_made(codec, (part_kind)kind)) {
            return REFUSE(reason,
                          "the number of %s that it began with is %lld, and this simulation's %lld",
                          plurals[kind], (long long)saved.made[kind], (long long)own.made[kind]);
        }
    }
    return match_particles(&saved, &own, world->settings.dx, reason);
}

void scene_load(codec *codec, world *world) {
    settings scripted = scripted_settings(world);
    scene_signature loaded = world->opening;
    serialize_signature(codec, &loaded);
    loaded.box.min.size = loaded.box.max.size = world->settings.dimension;
    loaded.script_has_auto_transfer = scripted.transfer == TRANSFER_AUTO;
    loaded.script_softens = scripted.soften;
    world->settings = settings_for(world, &loaded);
    world->opening = loaded;
}
