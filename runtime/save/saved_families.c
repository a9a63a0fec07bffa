#include "save/saved_families.h"

#include <string.h>

#include "base/array.h"
#include "physics/air/air.h"
#include "physics/heat/heater.h"
#include "physics/magnetism/magnet.h"
#include "physics/nets/net.h"
#include "save/saved_scene.h"
#include "scene/emitter.h"
#include "scene/force.h"
#include "scene/script_kernel.h"

/* Of a load: a flag for each id. */
static mpmrt_status serialize_bearers(codec *codec, force *load) {
    buffer *members = &load->world->load_members;
    mpmrt_value saved = codec_find(codec, "bearers");
    if (codec->mode != CODEC_SAVE && (saved.kind != MPMRT_KIND_ARRAY || saved.array.width != 1)) {
        codec_blame(codec, "bearers");
    }
    if (codec->mode == CODEC_CHECK) {
        return MPMRT_OK;
    }
    TRY(codec->mode == CODEC_LOAD ? buffer_grow(members, saved.array.count * sizeof(uint32_t))
                                  : MPMRT_OK);
    mpmrt_array bits = {MPMRT_UINT, 1, members->size / sizeof(uint32_t)};
    TRY(array_allocate(&bits, load->world->errors));
    uint32_t *words = bits.data;
    buffer_read(members, 0, members->size, words);
    for (size_t i = 0; i < bits.count; i++) {
        if (codec->mode == CODEC_SAVE) {
            words[i] = words[i] >> load->slot & 1;
        } else {
            uint32_t bears = i < saved.array.count && array_get(&saved.array, i, 0) != 0;
            words[i] = (words[i] & ~(1U << load->slot)) | bears << load->slot;
        }
    }
    if (codec->mode == CODEC_SAVE) {
        report_at(codec->saved, (mpmrt_value){MPMRT_KIND_ARRAY, .array = bits}, "%sbearers",
                  codec->prefix);
    } else {
        buffer_write(members, 0, members->size, words);
    }
    mpmrt_array_free(&bits);
    return MPMRT_OK;
}

static void serialize_user_glsl(codec *codec, user_glsl *user_glsl) {
    char prefix[sizeof codec->prefix];
    memcpy(prefix, codec->prefix, sizeof prefix);
    codec_enter(codec, "%sparams.", prefix);
    codec_params(codec, user_glsl_table(user_glsl), &user_glsl->values);
}

static mpmrt_status serialize_force(codec *codec, void *part) {
    force *force = part;
    force->members = codec_number(codec, "members", force->members);
    TRY(force->members > 0 ? serialize_bearers(codec, force) : MPMRT_OK);
    serialize_user_glsl(codec, &force->user_glsl);
    return MPMRT_OK;
}

static mpmrt_status serialize_script_kernel(codec *codec, void *part) {
    serialize_user_glsl(codec, &((script_kernel *)part)->user_glsl);
    return MPMRT_OK;
}

static mpmrt_status serialize_emitter(codec *codec, void *part) {
    static const member members[] = {{"velocity", offsetof(emitter_state, velocity.at), 3},
                                     {"rate", offsetof(emitter_state, rate), 1},
                                     {"owed", offsetof(emitter_state, owed), 1},
                                     {"mass", offsetof(emitter_state, mass), 1}};
    emitter *emitter = part;
    emitter_state state = emitter->state;
    codec_members(codec, members, COUNT_OF(members), &state);
    state.count = (uint64_t)codec_count(codec, "count", (int64_t)state.count, CODEC_MOST);
    if (codec_has(codec, "temperature")) {
        state.temperature = codec_number(codec, "temperature", state.temperature);
    }
    state.withheld =
        codec_has(codec, "withheld") ? codec_number(codec, "withheld", state.withheld) : 0;
    emitter->body = (uint32_t)codec_count(codec, "body", emitter->body, UINT32_MAX);
    return codec->mode == CODEC_LOAD ? emitter_restore(emitter, state) : MPMRT_OK;
}

static const char *force_kind(const void *part) {
    return ((const force *)part)->kind;
}

static const char *emitter_kind(const void *part) {
    return ((const emitter *)part)->material->name;
}

static const char *script_kernel_kind(const void *part) {
    return ((const script_kernel *)part)->scope == OVER_NODES ? "nodes" : "particles";
}

static const char *only_kind(const void *part) {
    (void)part;
    return "one";
}

typedef struct family {
    const char *noun;
    part_kind kind;
    const object_class *class;
    size_t list, made, serial; /* the offsets in the world, and in a part */
    const char *(*kind_of)(const void *part);
    mpmrt_status (*serialize)(codec *codec, void *part);
} family;

static const family families[] = {
    {"force", PART_FORCE, &force_class, offsetof(world, forces), offsetof(world, forces_made),
     offsetof(force, serial), force_kind, serialize_force},
    {"emitter", PART_EMITTER, &emitter_class, offsetof(world, emitters),
     offsetof(world, emitters_made), offsetof(emitter, serial), emitter_kind, serialize_emitter},
    {"kernel", PART_KERNEL, &script_kernel_class, offsetof(world, script_kernels),
     offsetof(world, script_kernels_made), offsetof(script_kernel, serial), script_kernel_kind,
     serialize_script_kernel},
    {"heater", PART_HEATER, &heater_class, offsetof(world, heaters), offsetof(world, heaters_made),
     offsetof(heater, serial), only_kind, heater_serialize},
    {"air", PART_AIR, &air_class, offsetof(world, airs), offsetof(world, airs_made),
     offsetof(air, serial), only_kind, air_serialize},
    {"magnet", PART_MAGNET, &magnet_class, offsetof(world, magnets), offsetof(world, magnets_made),
     offsetof(magnet, serial), only_kind, magnet_serialize},
    {"net", PART_NET, &net_class, offsetof(world, nets), offsetof(world, nets_made),
     offsetof(net, serial), net_kind_of, net_serialize},
};

static list *list_of(world *world, const family *family) {
    return (list *)((char *)world + family->list);
}

static int64_t serial_of(const family *family, const void *part) {
    return *(const int64_t *)((const char *)part + family->serial);
}

/* Gives whether the file has that part. */
static bool enter_part(codec *codec, const family *family, int64_t serial) {
    codec_enter(codec, "%ss.%lld.", family->noun, (long long)serial + 1);
    return codec_find(codec, "kind").kind;
}

static mpmrt_status match_family(codec *codec, world *world, const family *family, errors *reason) {
    const list *parts = list_of(world, family);
    codec_enter(codec, "%ss.", family->noun);
    bool is_counted = family->kind < PART_HEATER || codec_has(codec, "count");
    int64_t lacking = is_counted ? codec_size(codec, "count", 0, UINT32_MAX) : 0;
    for (size_t i = 0; i < parts->count; i++) {
        int64_t serial = serial_of(family, parts->items[i]);
        if (!enter_part(codec, family, serial)) {
            continue;
        }
        const char *saved = codec_text(codec, "kind", "");
        const char *own = family->kind_of(parts->items[i]);
        if (strcmp(saved, own) != 0) {
            return REFUSE(reason, "its %s %lld is of %s, and this simulation's of %s", family->noun,
                          (long long)serial + 1, saved, own);
        }
        TRY(family->serialize(codec, parts->items[i]));
        lacking--;
    }
    return lacking == 0 ? MPMRT_OK : refuse_lacking(reason, family->noun);
}

static mpmrt_status load_family(codec *codec, world *world, const family *family, bool *is_same) {
    const list *parts = list_of(world, family);
    int64_t made = scene_made(codec, family->kind);
    for (size_t i = parts->count; i-- > 0;) {
        void *part = parts->items[i];
        if (enter_part(codec, family, serial_of(family, part))) {
            TRY(family->serialize(codec, part));
        } else if (serial_of(family, part) < made) {
            world_remove(world, family->class, part);
        } else {
            *is_same = false;
        }
    }
    int64_t *own_made = (int64_t *)((char *)world + family->made);
    *own_made = made > *own_made ? made : *own_made;
    return MPMRT_OK;
}

/* ---- All of them ----------------------------------------------------------------------------- */

mpmrt_status families_save(codec *codec, world *world, part_kind first) {
    for (const family *family = families; family < families + COUNT_OF(families); family++) {
        const list *parts = list_of(world, family);
        if (family->kind < first) {
            continue;
        }
        codec_enter(codec, "%ss.", family->noun);
        codec_size(codec, "count", (int64_t)parts->count, UINT32_MAX);
        for (size_t i = 0; i < parts->count; i++) {
            enter_part(codec, family, serial_of(family, parts->items[i]));
            codec_text(codec, "kind", family->kind_of(parts->items[i]));
            TRY(family->serialize(codec, parts->items[i]));
        }
    }
    return MPMRT_OK;
}

mpmrt_status families_match(codec *codec, world *world, errors *reason) {
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        TRY(match_family(codec, world, &families[i], reason));
    }
    return MPMRT_OK;
}

mpmrt_status families_load(codec *codec, world *world, bool *is_same_scene) {
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        TRY(load_family(codec, world, &families[i], is_same_scene));
    }
    return MPMRT_OK;
}

mpmrt_status families_recall(codec *codec, world *world) {
    for (const family *family = families; family < families + COUNT_OF(families); family++) {
        const list *parts = list_of(world, family);
        for (size_t i = 0; i < parts->count; i++) {
            bool is_saved = enter_part(codec, family, serial_of(family, parts->items[i]));
            TRY(is_saved ? family->serialize(codec, parts->items[i]) : MPMRT_OK);
        }
    }
    return MPMRT_OK;
}
