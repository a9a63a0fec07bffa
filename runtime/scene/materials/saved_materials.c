#include "scene/materials/saved_materials.h"

#include <string.h>

#include "constitutive/material_order.h"
#include "constitutive/models.h"
#include "constitutive/presets.h"
#include "scene/materials/material_create.h"

/* A file without it holds values that are not softened, whatever the script now asks for. */
static void serialize_softening(codec *codec, const char *prefix, const model *model,
                                softening *softening) {
#define SHARE(name)                                                                                \
    { #name, PARAM_NUMBER, offsetof(struct softening, name), 0, POSITIVE }
    static const param numbers[] = {SHARE(fall), SHARE(stiffness), SHARE(strength)};
    codec_enter(codec, "%ssoftening.", prefix);
    bool is_on = codec_is_writing(codec) ? softening->is_on : codec_has(codec, "stiffness");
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
    FOR_EACH_MATERIAL_HOOK(model->systems, serialize) {
        hooks->serialize(codec, model, &state->values, materials);
    }
    if (codec_has(codec, "is_guest")) {
        state->is_guest = codec_flag(codec, "is_guest", state->is_guest);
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
            uint32_t follows = codec_flag(codec, param->name, state->provisional >> i & 1);
            state->provisional = (state->provisional & ~(1U << i)) | follows << i;
        }
    }
}

/* ---- Checking -------------------------------------------------------------------------------- */

/* The first that is or is not brought, from a place on. Moves the place to it. */
static material *next_of(const list *left, bool is_brought, size_t *place) {
    for (; *place < left->count; ++*place) {
        material *each = left->items[*place];
        if (each && each->is_brought == is_brought) {
            return each;
        }
    }
    return NULL;
}

/* `left` has those that are not paired yet; `places` are where to look for each kind. */
static material *find_partner(codec *codec, const list *left, size_t places[2]) {
    const char *name = codec_text(codec, "name", "");
    bool was_brought = codec_has(codec, "is_brought");
    material *scripted = was_brought ? NULL : next_of(left, false, &places[0]);
    if (scripted && strcmp(scripted->name, name) == 0) {
        return scripted;
    }
    material *brought = next_of(left, true, &places[1]);
    size_t place = places[1];
    while (brought && strcmp(brought->name, name) != 0) {
        place++;
        brought = next_of(left, true, &place);
    }
    return brought ? brought : scripted;
}

static mpmrt_status pair_all(codec *codec, const world *world, list *left, list *paired) {
    size_t count = (size_t)parts_made_in(codec, "materials");
    size_t places[2] = {0};
    for (size_t i = 0; i < world->materials.count; i++) {
        TRY(list_reserve(left, world->errors));
        list_append(left, world->materials.items[i]);
    }
    for (size_t i = 0; i < count && !codec->fault[0]; i++) {
        codec_enter(codec, "materials.%zu.", i + 1);
        material *partner = find_partner(codec, left, places);
        TRY(list_reserve(paired, world->errors));
        list_append(paired, partner);
        if (partner && partner->index < left->count) {
            left->items[partner->index] = NULL;
        }
    }
    return MPMRT_OK;
}

/* Lists the world's material for each saved one, or NULL where it has none. The script's are in the
 * same order in both, while those that a system has brought may come anywhere, or be missing. Free
 * the list whatever this returns. */
static mpmrt_status materials_pair(codec *codec, const world *world, list *paired) {
    list left = {0};
    *paired = (list){0};
    mpmrt_status status = pair_all(codec, world, &left, paired);
    list_free(&left, NULL);
    return status;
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

static mpmrt_status check_partner(codec *codec, size_t index, const material *own) {
    const char *name = codec_text(codec, "name", "");
    const char *model = codec_text(codec, "model", "");
    bool has_model = own && (strcmp(own->model->name, model) == 0 || may_take_model(own, model));
    if (codec->is_snapshot && !(own ? has_model : codec_has(codec, "is_brought"))) {
        return REFUSE(
            codec->mismatch,
            "material %zu is of the model '%s', and this simulation has none like it in that place",
            index + 1, model);
    }
    if (!codec->is_snapshot && own && !(has_model && strcmp(own->name, name) == 0)) {
        return REFUSE(codec->mismatch,
                      "its material %zu is %s (%s), and this simulation's is %s (%s)", index + 1,
                      name, model, own->name, own->model->name);
    }
    return MPMRT_OK;
}

static mpmrt_status check_material(codec *codec, const world *world, size_t index,
                                   const material *own) {
    int64_t materials = parts_made_in(codec, "materials");
    codec_enter(codec, "materials.%zu.", index + 1);
    TRY(check_partner(codec, index, own));
    const char *model_name = codec_text(codec, "model", "");
    const model *model = own && strcmp(own->model->name, model_name) == 0 ? own->model : NULL;
    if (!model && models_find(&world->host->models, codec->mismatch, model_name, &model)) {
        return REFUSE(codec->mismatch, "its material %zu needs the model '%s'", index + 1,
                      model_name);
    }
    material_state state = {0};
    param_table table = model_table(model);
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (param->type == PARAM_VECTOR || param->type == PARAM_COLOR) {
            ((vector *)((char *)&state.values + param->offset))->size =
                param->type == PARAM_COLOR ? 3 : world->settings.dimension;
        }
    }
    serialize_material(codec, model, &state, "", materials);
    return MPMRT_OK;
}

static mpmrt_status check_materials(codec *codec, const world *world) {
    list paired;
    mpmrt_status status = materials_pair(codec, world, &paired);
    for (size_t i = 0; !status && i < paired.count; i++) {
        status = check_material(codec, world, i, paired.items[i]);
    }
    list_free(&paired, NULL);
    return status;
}

/* ---- Saving and loading ---------------------------------------------------------------------- */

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
    (*made)->preset = preset;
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
    size_t count = (size_t)parts_made_in(codec, "materials");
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
