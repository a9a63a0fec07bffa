#include "scene/materials/saved_materials.h"

#include <stdlib.h>
#include <string.h>

#include "constitutive/material_order.h"
#include "constitutive/models.h"
#include "constitutive/presets.h"
#include "scene/materials/material_create.h"

/* A file without these entries holds unsoftened values, whatever the script now asks for. */
static void serialize_softening(codec *codec, const char *prefix, const model *model,
                                softening *softening) {
#define AT(name) #name, PARAM_NUMBER, offsetof(struct softening, name), 0, POSITIVE
    static const param numbers[] = {{AT(fall)}, {AT(stiffness)}, {AT(strength)}};
    codec_enter(codec, "%ssoftening.", prefix);
    softening->is_on = codec_is_writing(codec) ? softening->is_on : codec_has(codec, "stiffness");
    if (softening->is_on) {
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
    FOR_EACH_MATERIAL_HOOK(model->systems, serialize) {
        hooks->serialize(codec, model, &state->values, materials);
    }
    if (codec_has(codec, "is_guest")) {
        state->is_coupled_sph = codec_flag(codec, "is_guest", state->is_coupled_sph);
    }
    state->automatic = codec_has(codec, "automatic")
                           ? (uint32_t)codec_count(codec, "automatic", state->automatic, UINT32_MAX)
                           : 0;
    codec_enter(codec, "%sparams.", prefix);
    codec_params(codec, model_table(model), &state->values);
    if (!codec_is_writing(codec)) {
        state->softening.real = state->values; /* for the sizes of its vectors */
    }
    serialize_softening(codec, prefix, model, &state->softening);
    codec_enter(codec, "%sfollows_scene.", prefix);
    for (int i = 0; i < model->own_count; i++) {
        const param *param = model_own_param(model, i);
        if (is_automatic(param) && codec_has(codec, param->name)) {
            uint32_t follows = codec_flag(codec, param->name, state->follows_scene >> i & 1);
            state->follows_scene = (state->follows_scene & ~(1U << i)) | follows << i;
        }
    }
}

/* ---- Pairing saved materials with the world's ------------------------------------------------ */

/* The script's materials are in the same order in the file and in the world. Those that a system
 * has made as a preset's other phases may come anywhere, or be missing. */
typedef struct pairing {
    const list *materials;
    bool *is_paired;
    size_t next_scripted, next_phase; /* all of that kind before these places are paired */
} pairing;

/* The first unpaired material of a kind at or after `place`, which moves to it. NULL if none is. */
static material *next_unpaired(const pairing *pairing, bool is_phase, size_t *place) {
    for (; *place < pairing->materials->count; ++*place) {
        material *each = pairing->materials->items[*place];
        if (!pairing->is_paired[*place] && each->is_preset_phase == is_phase) {
            return each;
        }
    }
    return NULL;
}

static material *find_partner(codec *codec, pairing *pairing) {
    const char *name = codec_text(codec, "name", "");
    bool was_phase = codec_has(codec, "is_brought");
    material *scripted = was_phase ? NULL : next_unpaired(pairing, false, &pairing->next_scripted);
    if (scripted && strcmp(scripted->name, name) == 0) {
        return scripted;
    }
    material *phase = next_unpaired(pairing, true, &pairing->next_phase);
    for (size_t place = pairing->next_phase + 1; phase && strcmp(phase->name, name) != 0; place++) {
        phase = next_unpaired(pairing, true, &place);
    }
    return phase ? phase : scripted;
}

/* Lists the world's material for each saved one, or NULL where it has none. Free the list whatever
 * this returns. */
static mpmrt_status pair_materials(codec *codec, const world *world, list *paired) {
    size_t count = (size_t)parts_made_in(codec, "materials");
    pairing pairing = {&world->materials, calloc(world->materials.count + 1, sizeof(bool))};
    mpmrt_status status = pairing.is_paired ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
    *paired = (list){0};
    for (size_t i = 0; !status && i < count && !codec->fault[0]; i++) {
        codec_enter(codec, "materials.%zu.", i + 1);
        material *partner = find_partner(codec, &pairing);
        if (partner) {
            pairing.is_paired[partner->index] = true;
        }
        status = list_reserve(paired, world->errors);
        if (!status) {
            list_append(paired, partner);
        }
    }
    free(pairing.is_paired);
    return status;
}

/* ---- Checking -------------------------------------------------------------------------------- */

/* The preset `concrete` was once elastic, and a file from then goes on with that model. */
static bool may_take_model(const material *material, const char *name) {
    bool is_concrete = material->has_former_model || strcmp(material->model->name, "concrete") == 0;
    return is_concrete && (strcmp(name, "elastic") == 0 || strcmp(name, "concrete") == 0);
}

/* `own` is the world's partner of the saved material, or NULL. */
static mpmrt_status check_material(codec *codec, const world *world, size_t index,
                                   const material *own) {
    int64_t materials = parts_made_in(codec, "materials");
    codec_enter(codec, "materials.%zu.", index + 1);
    const char *name = codec_text(codec, "name", "");
    const char *model_name = codec_text(codec, "model", "");
    const model *model = own && strcmp(own->model->name, model_name) == 0 ? own->model : NULL;
    bool has_model = model || (own && may_take_model(own, model_name));
    if (codec->is_snapshot && !(own ? has_model : codec_has(codec, "is_brought"))) {
        return REFUSE(
            codec->mismatch,
            "material %zu is of the model '%s', and this simulation has none like it in that place",
            index + 1, model_name);
    }
    if (!codec->is_snapshot && own && !(has_model && strcmp(own->name, name) == 0)) {
        return REFUSE(codec->mismatch,
                      "its material %zu is %s (%s), and this simulation's is %s (%s)", index + 1,
                      name, model_name, own->name, own->model->name);
    }
    if (!model && models_find(&world->host->models, codec->mismatch, model_name, &model)) {
        return REFUSE(codec->mismatch, "its material %zu needs the model '%s'", index + 1,
                      model_name);
    }
    material_state state = {0};
    param_table table = model_table(model);
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (param->type == PARAM_VECTOR || param->type == PARAM_COLOR) {
            ((vector *)param_value(&state.values, param))->size =
                param->type == PARAM_COLOR ? 3 : world->settings.dimension;
        }
    }
    serialize_material(codec, model, &state, "", materials);
    return MPMRT_OK;
}

static mpmrt_status check_materials(codec *codec, const world *world) {
    list paired;
    mpmrt_status status = pair_materials(codec, world, &paired);
    for (size_t i = 0; !status && i < paired.count; i++) {
        status = check_material(codec, world, i, paired.items[i]);
    }
    list_free(&paired, NULL);
    return status;
}

/* ---- Saving and loading ---------------------------------------------------------------------- */

/* Saves what remake_material needs. A flag is saved only if it is true. */
static void save_origin(codec *codec, const material *material) {
    if (material->preset) {
        codec_text(codec, "preset", material->preset->name);
    }
    if (material->is_preset_phase) {
        codec_flag(codec, "is_brought", true);
    }
    if (material->is_unclaimed) {
        codec_flag(codec, "is_unclaimed", true);
    }
}

/* Makes a saved material that the world lacks, with the values that its model requires. */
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
    (*made)->preset = preset;
    (*made)->is_unclaimed = is_unclaimed;
    return MPMRT_OK;
}

/* Gives the world the file's materials, under the file's ids. */
static mpmrt_status arrange_materials(codec *codec, world *world) {
    size_t count = world->materials.count;
    list paired;
    mpmrt_status status = pair_materials(codec, world, &paired);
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

/* Gives the material the saved model, which may_take_model has allowed. */
static mpmrt_status take_model(codec *codec, material *material) {
    world *world = material->world;
    const char *name = codec_text(codec, "model", "");
    if (strcmp(name, material->model->name) == 0) {
        return MPMRT_OK;
    }
    material->has_former_model = !material->has_former_model;
    return models_find(&world->host->models, world->errors, name, &material->model);
}

static mpmrt_status load_materials(codec *codec, world *world) {
    int64_t count = parts_made_in(codec, "materials");
    TRY(arrange_materials(codec, world));
    FOR_EACH(material, each, &world->materials) {
        each->state.used = false;
        if (each->index < count) {
            codec_enter(codec, "materials.%u.", each->index + 1);
            each->is_preset_phase = codec_has(codec, "is_brought");
            TRY(take_model(codec, each));
            serialize_material(codec, each->model, &each->state, each->name, count);
        }
    }
    return MPMRT_OK;
}

mpmrt_status materials_serialize(system_state *system, codec *codec) {
    world *world = system->world;
    if (!codec_is_writing(codec)) {
        return codec->mode == CODEC_CHECK ? check_materials(codec, world)
                                          : load_materials(codec, world);
    }
    FOR_EACH(material, each, &world->materials) {
        codec_enter(codec, "materials.%u.", each->index + 1);
        save_origin(codec, each);
        serialize_material(codec, each->model, &each->state, each->name,
                           (int64_t)world->materials.count);
    }
    return MPMRT_OK;
}
