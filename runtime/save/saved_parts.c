#include "save/saved_parts.h"

#include <string.h>

#include "constitutive/material_order.h"
#include "constitutive/models.h"
#include "constitutive/presets.h"
#include "physics/heat/phases.h"
#include "physics/heat/preset_phases.h"
#include "rigid/saved_colliders.h"
#include "save/saved_families.h"
#include "save/saved_order.h"
#include "save/saved_scene.h"
#include "scene/emitter.h"

/* ---- Materials ------------------------------------------------------------------------------- */

static void serialize_links(codec *codec, material_state *state, int64_t materials) {
    static const char *const names[LINKS] = {"links.melt",     "links.freeze", "links.boil",
                                             "links.condense", "links.burn",   "links.blast"};
    state->has_own_heat = codec_flag(codec, "has_own_heat", state->has_own_heat);
    state->made_after = (uint32_t)codec_count(codec, "made_after", state->made_after, materials);
    for (link_kind kind = 0; kind < LINKS; kind++) {
        state->links[kind] =
            (uint32_t)codec_count(codec, names[kind], state->links[kind], materials);
    }
}

/* A file without it holds values that are not softened, whatever the script now asks for. */
static void serialize_softening(codec *codec, const char *prefix, const model *model,
                                softening *softening) {
#define SHARE(name)                                                                                \
    { #name, PARAM_NUMBER, offsetof(struct softening, name), 0, POSITIVE }
    static const param numbers[] = {SHARE(fall), SHARE(stiffness), SHARE(strength)};
    codec_enter(codec, "%ssoftening.", prefix);
    bool is_on = codec->mode == CODEC_SAVE ? softening->is_on : codec_has(codec, "stiffness");
    softening->is_on = is_on;
    if (is_on) {
        codec_params(codec, PARAM_TABLE("", numbers), softening);
        codec_enter(codec, "%sreal.", prefix);
        codec_params(codec, model_table(model), &softening->real);
    }
}

static void serialize_material(codec *codec, const model *model, material_state *state,
                               const char *name, int64_t materials) {
    char prefix[sizeof codec->prefix];
    memcpy(prefix, codec->prefix, sizeof prefix);
    codec_text(codec, "name", name);
    codec_text(codec, "model", model->name);
    state->used = codec_flag(codec, "is_used", state->used);
    state->chosen_for = codec_number(codec, "chosen_for", state->chosen_for);
    if (codec_has(codec, "has_own_heat")) {
        serialize_links(codec, state, materials);
    }
    state->has_brought =
        codec_has(codec, "has_brought") && codec_flag(codec, "has_brought", state->has_brought);
    if (codec_has(codec, "is_guest")) {
        state->is_guest = codec_flag(codec, "is_guest", state->is_guest);
    }
    state->automatic = codec_has(codec, "automatic")
                           ? (uint32_t)codec_count(codec, "automatic", state->automatic, UINT32_MAX)
                           : 0;
    codec_enter(codec, "%sparams.", prefix);
    codec_params(codec, model_table(model), &state->values);
    if (codec->mode != CODEC_SAVE) {
        state->softening.real = state->values; /* for the sizes of its vectors */
    }
    serialize_softening(codec, prefix, model, &state->softening);
    codec_enter(codec, "%sfollows_scene.", prefix);
    for (int i = 0; i < model->own_count; i++) {
        const param *param = model_own_param(model, i);
        if (is_automatic(param) && codec_has(codec, param->name)) {
            uint32_t follows = codec_flag(codec, param->name, state->provisional >> i & 1);
            state->provisional = (state->provisional & ~(1U << i)) | follows << i;
        }
    }
}

/* The preset `concrete` was once elastic, and a file from then goes on with that model. */
static bool may_take_model(const material *material, const char *name) {
    bool is_concrete = material->has_former_model || strcmp(material->model->name, "concrete") == 0;
    return is_concrete && (strcmp(name, "elastic") == 0 || strcmp(name, "concrete") == 0);
}

static mpmrt_status take_model(codec *codec, material *material) {
    world *world = material->world;
    const char *name = codec_text(codec, "model", "");
    if (strcmp(name, material->model->name) == 0) {
        return MPMRT_OK;
    }
    material->has_former_model = !material->has_former_model;
    return models_find(&world->host->models, world->errors, name, &material->model);
}

static mpmrt_status match_material(codec *codec, const world *world, size_t index,
                                   const material *own, errors *reason) {
    int64_t materials = scene_made(codec, PART_MATERIAL);
    codec_enter(codec, "materials.%zu.", index + 1);
    const char *name = codec_text(codec, "name", "");
    const char *model_name = codec_text(codec, "model", "");
    const model *model = NULL;
    material_state state = {
        .values = {.color.size = 3, .magnetic.magnetised_along.size = world->settings.dimension}};
    if (own) {
        model = strcmp(own->model->name, model_name) == 0 ? own->model : NULL;
        if (strcmp(own->name, name) != 0 || !(model || may_take_model(own, model_name))) {
            return REFUSE(reason, "its material %zu is %s (%s), and this simulation's is %s (%s)",
                          index + 1, name, model_name, own->name, own->model->name);
        }
    }
    if (!model && models_find(&world->host->models, reason, model_name, &model)) {
        return REFUSE(reason, "its material %zu needs the model '%s'", index + 1, model_name);
    }
    for (int i = 0; i < model->own_count; i++) {
        state.values.own[i].size = world->settings.dimension;
    }
    serialize_material(codec, model, &state, name, materials);
    return MPMRT_OK;
}

static mpmrt_status match_materials(codec *codec, const world *world, errors *reason) {
    list paired;
    mpmrt_status status = materials_pair(codec, world, &paired);
    for (size_t i = 0; !status && i < paired.count; i++) {
        status = match_material(codec, world, i, paired.items[i], reason);
    }
    list_free(&paired, NULL);
    return status;
}

/* What the script of another run may not have made again. Each entry is there only if it holds. */
static void save_origin(codec *codec, const material *material) {
    if (material->preset) {
        codec_text(codec, "preset", material->preset->name);
    }
    if (material->is_brought) {
        codec_flag(codec, "is_brought", true);
    }
    if (material->is_unclaimed) {
        codec_flag(codec, "is_unclaimed", true);
    }
}

/* With the file's numbers, since a model may require some. */
static mpmrt_status remake_material(codec *codec, world *world, size_t index, material **made) {
    codec_enter(codec, "materials.%zu.", index + 1);
    const preset *preset =
        codec_has(codec, "preset") ? preset_named(codec_text(codec, "preset", "")) : NULL;
    bool is_unclaimed = codec_has(codec, "is_unclaimed");
    mpmrt_entry settings[MAX_MODEL_PARAMS + 3] = {
        {"model", MPMRT_TEXT(codec_text(codec, "model", ""))},
        {"name", MPMRT_TEXT(codec_text(codec, "name", ""))}};
    const model *model = NULL;
    TRY(models_find(&world->host->models, world->errors, settings[0].value.text, &model));
    codec_enter(codec, "materials.%zu.params.", index + 1);
    for (int i = 0, count = 2; i < model->own_count; i++) {
        const param *param = model_own_param(model, i);
        if (param->flags & PARAM_REQUIRED) {
            settings[count++] =
                (mpmrt_entry){param->name, MPMRT_NUMBER(codec_number(codec, param->name, NAN))};
        }
    }
    TRY(material_append(world, settings, made));
    material_set_preset(*made, preset);
    (*made)->is_unclaimed = is_unclaimed;
    return MPMRT_OK;
}

/* Gives the world the file's materials, under the file's ids. */
static mpmrt_status arrange_materials(codec *codec, world *world) {
    size_t count = world->materials.count;
    list paired;
    mpmrt_status status = materials_pair(codec, world, &paired);
    for (size_t i = 0; !status && i < paired.count; i++) {
        material *own = paired.items[i];
        status = own ? MPMRT_OK : remake_material(codec, world, i, &own);
        paired.items[i] = own;
    }
    status = status ? status : materials_put_first(world, &paired);
    list_free(&paired, NULL);
    if (status) {
        materials_truncate(world, count);
    }
    return status;
}

static mpmrt_status load_materials(codec *codec, world *world) {
    size_t count = (size_t)scene_made(codec, PART_MATERIAL);
    TRY(arrange_materials(codec, world));
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        material->state.used = false;
        codec_enter(codec, "materials.%zu.", i + 1);
        if (i < count) {
            material->is_brought = codec_has(codec, "is_brought");
            TRY(take_model(codec, material));
            serialize_material(codec, material->model, &material->state, material->name,
                               (int64_t)count);
        }
    }
    return MPMRT_OK;
}

/* ---- All of them ----------------------------------------------------------------------------- */

mpmrt_status parts_save(codec *codec, world *world) {
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        codec_enter(codec, "materials.%zu.", i + 1);
        save_origin(codec, material);
        serialize_material(codec, material->model, &material->state, material->name,
                           (int64_t)world->materials.count);
    }
    TRY(families_save(codec, world, PART_FORCE));
    heat_state_serialize(codec, &world->heat, (int64_t)world->materials.count);
    colliders_save(codec, world);
    return MPMRT_OK;
}

mpmrt_status parts_match(codec *codec, world *world, errors *reason) {
    TRY(match_materials(codec, world, reason));
    heat_state_serialize(codec, &world->heat, scene_made(codec, PART_MATERIAL));
    TRY(families_match(codec, world, reason));
    return colliders_match(codec, world, reason);
}

mpmrt_status parts_load(codec *codec, world *world, bool *is_same_scene) {
    TRY(colliders_load_saved(codec, world, is_same_scene));
    TRY(load_materials(codec, world));
    heat_state_serialize(codec, &world->heat, (int64_t)world->materials.count);
    TRY(phases_derive(world));
    TRY(families_load(codec, world, is_same_scene));
    world->bodies_made = (uint32_t)scene_made(codec, PART_BODY);
    int64_t emitters = scene_made(codec, PART_EMITTER);
    for (size_t i = 0; i < world->emitters.count; i++) {
        emitter *own = world->emitters.items[i];
        material_use(own->material);
        own->body = own->serial < emitters ? own->body : ++world->bodies_made;
    }
    return MPMRT_OK;
}
