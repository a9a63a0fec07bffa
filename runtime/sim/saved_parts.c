#include "sim/saved_parts.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "sim/emitter.h"
#include "sim/force.h"
#include "sim/heater.h"
#include "sim/models.h"
#include "sim/phases.h"
#include "sim/saved_colliders.h"
#include "sim/saved_scene.h"
#include "sim/updater.h"

/* ---- Materials ------------------------------------------------------------------------------- */

static void carry_links(codec *codec, material_state *state, int64_t materials) {
    static const char *const names[LINKS] = {"links.melt",     "links.freeze", "links.boil",
                                             "links.condense", "links.burn",   "links.blast"};
    state->has_own_heat = codec_flag(codec, "has_own_heat", state->has_own_heat);
    state->made_after = (uint32_t)codec_count(codec, "made_after", state->made_after, materials);
    for (link_kind kind = 0; kind < LINKS; kind++) {
        state->links[kind] =
            (uint32_t)codec_count(codec, names[kind], state->links[kind], materials);
    }
}

static void carry_material(codec *codec, const model *model, material_state *state,
                           const char *name, int64_t materials) {
    char prefix[sizeof codec->prefix];
    memcpy(prefix, codec->prefix, sizeof prefix);
    codec_text(codec, "name", name);
    codec_text(codec, "model", model->name);
    state->used = codec_flag(codec, "is_used", state->used);
    state->chosen_for = codec_number(codec, "chosen_for", state->chosen_for);
    if (codec_has(codec, "has_own_heat")) {
        carry_links(codec, state, materials);
    }
    codec_enter(codec, "%sparams.", prefix);
    codec_params(codec, model_table(model), &state->values);
    codec_enter(codec, "%sfollows_scene.", prefix);
    for (int i = 0; i < model->own_count; i++) {
        const param *param = model_own_param(model, i);
        if (is_automatic(param) && codec_has(codec, param->name)) {
            uint32_t follows = codec_flag(codec, param->name, state->provisional >> i & 1);
            state->provisional = (state->provisional & ~(1U << i)) | follows << i;
        }
    }
}

static mpmrt_status match_material(codec *codec, const world *world, size_t index, errors *reason) {
    int64_t materials = scene_made(codec, PART_MATERIAL);
    codec_enter(codec, "materials.%zu.", index + 1);
    const char *name = codec_text(codec, "name", "");
    const char *model_name = codec_text(codec, "model", "");
    const model *model = NULL;
    material_state state = {.values.color.size = 3};
    if (index < world->materials.count) {
        const material *own = world->materials.items[index];
        if (strcmp(own->name, name) != 0 || strcmp(own->model->name, model_name) != 0) {
            return REFUSE(reason, "its material %zu is %s (%s), and this simulation's is %s (%s)",
                          index + 1, name, model_name, own->name, own->model->name);
        }
        model = own->model;
    } else if (models_find(&world->host->models, reason, model_name, &model)) {
        return REFUSE(reason, "its material %zu needs the model '%s'", index + 1, model_name);
    }
    for (int i = 0; i < model->own_count; i++) {
        state.values.own[i].size = world->settings.dimension;
    }
    carry_material(codec, model, &state, name, materials);
    return MPMRT_OK;
}

/* With the file's numbers, since a model may require some. */
static mpmrt_status remake_material(codec *codec, world *world) {
    mpmrt_entry settings[MAX_MODEL_PARAMS + 3] = {
        {"model", MPMRT_TEXT(codec_text(codec, "model", ""))},
        {"name", MPMRT_TEXT(codec_text(codec, "name", ""))}};
    const model *model = NULL;
    material *made = NULL;
    TRY(models_find(&world->host->models, world->errors, settings[0].value.text, &model));
    codec_enter(codec, "materials.%zu.params.", world->materials.count + 1);
    for (int i = 0, count = 2; i < model->own_count; i++) {
        const param *param = model_own_param(model, i);
        if (param->flags & PARAM_REQUIRED) {
            settings[count++] =
                (mpmrt_entry){param->name, MPMRT_NUMBER(codec_number(codec, param->name, NAN))};
        }
    }
    return material_append(world, settings, &made);
}

static mpmrt_status load_materials(codec *codec, world *world) {
    size_t count = (size_t)scene_made(codec, PART_MATERIAL);
    while (world->materials.count < count) {
        codec_enter(codec, "materials.%zu.", world->materials.count + 1);
        TRY(remake_material(codec, world));
    }
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        material->state.used = false;
        codec_enter(codec, "materials.%zu.", i + 1);
        if (i < count) {
            carry_material(codec, material->model, &material->state, material->name,
                           (int64_t)count);
        }
    }
    return MPMRT_OK;
}

/* ---- Forces, emitters and kernels ------------------------------------------------------------ */

/* Of a load: a flag for each id. */
static mpmrt_status carry_bearers(codec *codec, force *load) {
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

static void carry_routine(codec *codec, routine *routine) {
    char prefix[sizeof codec->prefix];
    memcpy(prefix, codec->prefix, sizeof prefix);
    codec_enter(codec, "%sparams.", prefix);
    codec_params(codec, routine_table(routine), &routine->values);
}

static mpmrt_status carry_force(codec *codec, void *part) {
    force *force = part;
    force->members = codec_number(codec, "members", force->members);
    TRY(force->members > 0 ? carry_bearers(codec, force) : MPMRT_OK);
    carry_routine(codec, &force->routine);
    return MPMRT_OK;
}

static mpmrt_status carry_updater(codec *codec, void *part) {
    carry_routine(codec, &((updater *)part)->routine);
    return MPMRT_OK;
}

static mpmrt_status carry_emitter(codec *codec, void *part) {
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
    emitter->body = (uint32_t)codec_count(codec, "body", emitter->body, UINT32_MAX);
    return codec->mode == CODEC_LOAD ? emitter_restore(emitter, state) : MPMRT_OK;
}

static const char *force_kind(const void *part) {
    return ((const force *)part)->kind;
}

static const char *emitter_kind(const void *part) {
    return ((const emitter *)part)->material->name;
}

static const char *updater_kind(const void *part) {
    return ((const updater *)part)->scope == OVER_NODES ? "nodes" : "particles";
}

static const char *heater_kind(const void *part) {
    (void)part;
    return "heat";
}

typedef struct family {
    const char *noun;
    part_kind kind;
    const object_class *class;
    size_t list, made, serial; /* the offsets in the world, and in a part */
    const char *(*kind_of)(const void *part);
    mpmrt_status (*carry)(codec *codec, void *part);
} family;

static const family families[] = {
    {"force", PART_FORCE, &force_class, offsetof(world, forces), offsetof(world, forces_made),
     offsetof(force, serial), force_kind, carry_force},
    {"emitter", PART_EMITTER, &emitter_class, offsetof(world, emitters),
     offsetof(world, emitters_made), offsetof(emitter, serial), emitter_kind, carry_emitter},
    {"kernel", PART_KERNEL, &updater_class, offsetof(world, updaters),
     offsetof(world, updaters_made), offsetof(updater, serial), updater_kind, carry_updater},
    {"heater", PART_HEATER, &heater_class, offsetof(world, heaters), offsetof(world, heaters_made),
     offsetof(heater, serial), heater_kind, heater_carry},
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
        TRY(family->carry(codec, parts->items[i]));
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
            TRY(family->carry(codec, part));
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

mpmrt_status parts_save(codec *codec, world *world) {
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        codec_enter(codec, "materials.%zu.", i + 1);
        carry_material(codec, material->model, &material->state, material->name,
                       (int64_t)world->materials.count);
    }
    for (const family *family = families; family < families + COUNT_OF(families); family++) {
        const list *parts = list_of(world, family);
        codec_enter(codec, "%ss.", family->noun);
        codec_size(codec, "count", (int64_t)parts->count, UINT32_MAX);
        for (size_t i = 0; i < parts->count; i++) {
            enter_part(codec, family, serial_of(family, parts->items[i]));
            codec_text(codec, "kind", family->kind_of(parts->items[i]));
            TRY(family->carry(codec, parts->items[i]));
        }
    }
    heat_state_carry(codec, &world->heat, (int64_t)world->materials.count);
    colliders_save(codec, world);
    return MPMRT_OK;
}

mpmrt_status parts_match(codec *codec, world *world, errors *reason) {
    for (size_t i = 0, count = (size_t)scene_made(codec, PART_MATERIAL); i < count; i++) {
        TRY(match_material(codec, world, i, reason));
    }
    heat_state_carry(codec, &world->heat, scene_made(codec, PART_MATERIAL));
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        TRY(match_family(codec, world, &families[i], reason));
    }
    return colliders_match(codec, world, reason);
}

mpmrt_status parts_load(codec *codec, world *world, bool *is_same_scene) {
    TRY(colliders_load_saved(codec, world, is_same_scene));
    TRY(load_materials(codec, world));
    heat_state_carry(codec, &world->heat, (int64_t)world->materials.count);
    TRY(phases_derive(world));
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        TRY(load_family(codec, world, &families[i], is_same_scene));
    }
    world->bodies_made = (uint32_t)scene_made(codec, PART_BODY);
    int64_t emitters = scene_made(codec, PART_EMITTER);
    for (size_t i = 0; i < world->emitters.count; i++) {
        emitter *own = world->emitters.items[i];
        material_use(own->material);
        own->body = own->serial < emitters ? own->body : ++world->bodies_made;
    }
    return MPMRT_OK;
}
