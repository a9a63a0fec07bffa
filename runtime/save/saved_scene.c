#include "save/saved_scene.h"

#include <stdio.h>
#include <string.h>

enum { INTEGER_SIZE = 24 }; /* the text of any int64_t */

static void serialize_signature(codec *codec, system_list systems, scene_signature *signature) {
    codec_enter(codec, "opening.");
    for (size_t i = 0; systems[i]; i++) {
        const char *plural = systems[i]->parts ? systems[i]->parts->plural : NULL;
        signature->made[i] = plural && codec_has(codec, plural)
                                 ? codec_size(codec, plural, signature->made[i], UINT32_MAX)
                                 : 0;
    }
    signature->particles = codec_number(codec, "particles", signature->particles);
    codec_numbers(codec, "sum", signature->sum.at, 3);
    codec_numbers(codec, "min", signature->box.min.at, 3);
    codec_numbers(codec, "max", signature->box.max.at, 3);
    if (codec_has(codec, "version")) {
        int64_t version = codec_size(codec, "version", signature->is_of_version_1 ? 1 : 2, 2);
        signature->is_of_version_1 = version < 2;
        signature->whole.particles =
            codec_number(codec, "whole.particles", signature->whole.particles);
        signature->whole.doubt = codec_number(codec, "whole.doubt", signature->whole.doubt);
        codec_numbers(codec, "whole.sum", signature->whole.sum.at, 3);
    } else {
        signature->is_of_version_1 = true;
        signature->whole =
            (headcount){signature->particles, signature->sum, signature->whole.doubt};
    }
}

/* ---- Settings -------------------------------------------------------------------------------- */

/* The settings as the script gave them, whatever checkpoint the world has gone on from. */
static settings scripted_settings(const world *world) {
    settings own = world->settings;
    if (world->opening.is_of_version_1) {
        own.transfer = world->opening.script_has_auto_transfer ? TRANSFER_AUTO : own.transfer;
        own.soften = world->opening.script_softens;
    }
    return own;
}

/* The settings with which the script goes on from a checkpoint. In version 1 the default transfer
 * was "apic", and nothing was softened. */
static settings settings_for(const world *world, const scene_signature *saved) {
    settings own = scripted_settings(world);
    if (saved->is_of_version_1) {
        own.transfer = own.transfer == TRANSFER_AUTO ? TRANSFER_APIC : own.transfer;
        own.soften = false;
    }
    return own;
}

/* A setting as a file has it: an array of doubles, or else text, which is exact and serves messages
 * too. The result may point into `value` or `digits`. */
static mpmrt_value as_saved(mpmrt_value *value, char digits[INTEGER_SIZE]) {
    switch (value->kind) {
    case MPMRT_KIND_ARRAY:
    case MPMRT_KIND_TEXT:
        return *value;
    case MPMRT_KIND_NUMBER:
        return MPMRT_ARRAY(MPMRT_DOUBLE, 1, 1, &value->number);
    case MPMRT_KIND_BOOLEAN:
        return MPMRT_TEXT(value->boolean ? "true" : "false");
    case MPMRT_KIND_INTEGER:
        snprintf(digits, INTEGER_SIZE, "%lld", (long long)value->integer);
        return MPMRT_TEXT(digits);
    default:
        return MPMRT_TEXT("nothing");
    }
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
    if (codec->is_snapshot) {
        return REFUSE(reason, "the snapshot is of a simulation with another %s", key);
    }
    errors_set(reason, "its %s is ", key);
    explain(saved, reason);
    errors_append(reason, ", and this simulation's ");
    explain(own, reason);
    return MPMRT_ERROR_ARGUMENT;
}

mpmrt_status fixed_settings_serialize(codec *codec, const settings *settings, errors *reason) {
    report own = {0};
    settings_report(settings, true, &own);
    codec_enter(codec, "settings.");
    mpmrt_status status = own.failed ? OUT_OF_MEMORY(reason) : MPMRT_OK;
    for (mpmrt_entry *entry = own.entries; !status && entry < own.entries + own.count; entry++) {
        char digits[INTEGER_SIZE];
        status = serialize_setting(codec, entry->key, as_saved(&entry->value, digits), reason);
    }
    report_clear(&own);
    return status;
}

/* ---- The whole scene ------------------------------------------------------------------------- */

static headcount headcount_in(const scene_signature *signature, bool of_whole) {
    return of_whole ? signature->whole : (headcount){signature->particles, signature->sum};
}

/* Another device may fill a shape with a few particles more or less. */
static mpmrt_status match_particles(const scene_signature *saved_signature,
                                    const scene_signature *own_signature, const world *world,
                                    errors *reason) {
    size_t bodies = system_index(world->host->systems, "bodies");
    if (own_signature->particles == 0 ||
        own_signature->made[bodies] > saved_signature->made[bodies]) {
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
    /* Doubtful particles that only one of the two scenes has may be anywhere among the rest. */
    double odd = fmin(fabs(own.particles - saved.particles), own.doubt) / fmax(own.particles, 1);
    return vector_length(shift) <
                   world->settings.dx / 4 + odd * vector_length(bounds_size(own_signature->box))
               ? MPMRT_OK
               : REFUSE(reason, "its particles began %.3g m away from this simulation's",
                        vector_length(shift));
}

static mpmrt_status save_scene(codec *codec, const world *world) {
    scene_signature signature = signature_of(world);
    serialize_signature(codec, world->host->systems, &signature);
    codec_enter(codec, "made.");
    FOR_EACH_SYSTEM(world, parts) {
        codec_size(codec, system->class->parts->plural, parts_made(system, false), UINT32_MAX);
    }
    return fixed_settings_serialize(codec, &world->settings, world->errors);
}

static mpmrt_status match_scene(codec *codec, const world *world) {
    scene_signature own = signature_of(world);
    scene_signature saved = {0};
    codec->mode = CODEC_LOAD;
    serialize_signature(codec, world->host->systems, &saved);
    codec->mode = CODEC_CHECK;
    settings expected = settings_for(world, &saved);
    TRY(fixed_settings_serialize(codec, &expected, codec->mismatch));
    for (size_t i = 0; world->host->systems[i]; i++) {
        const part_class *parts = world->host->systems[i]->parts;
        /* The saved particles stand in for bodies that the script has not added yet. */
        if (parts && ((own.made[i] < saved.made[i] && strcmp(parts->plural, "bodies") != 0) ||
                      own.made[i] > parts_made_in(codec, parts->plural))) {
            return REFUSE(codec->mismatch,
                          "the number of %s that it began with is %lld, and this simulation's %lld",
                          parts->plural, (long long)saved.made[i], (long long)own.made[i]);
        }
    }
    return match_particles(&saved, &own, world, codec->mismatch);
}

static void load_scene(codec *codec, world *world) {
    settings scripted = scripted_settings(world);
    scene_signature loaded = world->opening;
    serialize_signature(codec, world->host->systems, &loaded);
    loaded.box.min.size = loaded.box.max.size = world->settings.dimension;
    loaded.script_has_auto_transfer = scripted.transfer == TRANSFER_AUTO;
    loaded.script_softens = scripted.soften;
    world->settings = settings_for(world, &loaded);
    world->opening = loaded;
}

mpmrt_status scene_serialize(codec *codec, world *world) {
    if (codec->mode == CODEC_LOAD) {
        load_scene(codec, world);
    }
    bool must_match = codec->mode == CODEC_CHECK && !codec->is_snapshot;
    return codec->mode == CODEC_SAVE ? save_scene(codec, world)
           : must_match              ? match_scene(codec, world)
                                     : MPMRT_OK;
}
