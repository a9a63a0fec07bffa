#include "sim/material.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "sim/liquids.h"
#include "sim/models.h"
#include "sim/presets.h"
#include "sim/stiffness.h"
#include "sim/variation.h"

/* ---- Making ---------------------------------------------------------------------------------- */

static mpmrt_status find_preset(world *world, const char *name, const preset **found) {
    const model *model = NULL;
    bool is_model = models_find(&world->host->models, world->errors, name, &model) == MPMRT_OK;
    int index = spelling_find(world->errors, "preset", name, presets, preset_count, sizeof(preset));
    if (index < 0 && is_model) {
        return REFUSE(world->errors, "'%s' is a model and not a preset; write model = '%s'", name,
                      name);
    }
    *found = index < 0 ? NULL : &presets[index];
    return *found ? MPMRT_OK : MPMRT_ERROR_ARGUMENT;
}

/* Finds the model, and the preset if there is one. */
static mpmrt_status read_kind(world *world, const mpmrt_entry *settings, const model **model,
                              const preset **preset) {
    mpmrt_value preset_name = entries_find(settings, "preset");
    mpmrt_value model_name = entries_find(settings, "model");
    if (preset_name.kind && model_name.kind) {
        return REFUSE(world->errors, "a material takes a preset or a model, not both");
    }
    mpmrt_value name = preset_name.kind ? preset_name : model_name;
    if (name.kind != MPMRT_KIND_TEXT || !name.text) {
        return REFUSE(world->errors, "a material needs the name of a preset, such as 'water', or "
                                     "of a model, such as model = 'elastic'");
    }
    if (preset_name.kind) {
        TRY(find_preset(world, name.text, preset));
    }
    return models_find(&world->host->models, world->errors, *preset ? (*preset)->model : name.text,
                       model);
}

static mpmrt_status refuse_foreign(const material *material, const mpmrt_entry *settings) {
    world *world = material->world;
    for (; settings && settings->key; settings++) {
        TRY(models_refuse_foreign(&world->host->models, world->errors, material->model,
                                  settings->key));
    }
    return MPMRT_OK;
}

/* Its parameters, and after them the keys that every material has. */
typedef struct given {
    material_values values;
    mpmrt_value preset, model, name, description;
} given;

#define TEXT(key)                                                                                  \
    { #key, PARAM_VALUE, offsetof(struct given, key), 0, ANY, "", "a string", .kinds = KIND(TEXT) }

static mpmrt_status read_given(const material *material, const mpmrt_entry *entries, given *given) {
    static const param texts[] = {TEXT(preset), TEXT(model), TEXT(name), TEXT(description)};
    param all[SHARED_PARAMS + MAX_MODEL_PARAMS + COUNT_OF(texts)];
    const world *world = material->world;
    param_table table = model_table(material->model);
    memcpy(all, table.params, table.count * sizeof *all);
    memcpy(all + table.count, texts, sizeof texts);
    TRY(refuse_foreign(material, entries));
    TRY(params_create((param_table){table.owner, all, table.count + COUNT_OF(texts)}, world->errors,
                      entries, world->settings.dimension, given));
    return model_check(material->model, &given->values, world->errors);
}

/* The preset's values, then the user's. */
static mpmrt_status read_values(const material *material, const preset *preset,
                                const mpmrt_entry *settings, given *given) {
    size_t count = entries_count(settings);
    mpmrt_entry *entries = calloc(count + PRESET_VALUES + 2, sizeof *entries);
    if (!entries) {
        return OUT_OF_MEMORY(material->world->errors);
    }
    mpmrt_entry *next = entries;
    if (preset) {
        *next++ = (mpmrt_entry){"color", MPMRT_ARRAY(MPMRT_DOUBLE, 1, 3, (void *)preset->color)};
        for (int i = 0; preset->values[i].key; i++) {
            *next++ = (mpmrt_entry){preset->values[i].key, MPMRT_NUMBER(preset->values[i].value)};
        }
    }
    memcpy(next, settings, count * sizeof *next);
    mpmrt_status status = read_given(material, entries, given);
    free(entries);
    return status;
}

mpmrt_status material_check_param(const material *material, const char *name) {
    unsigned able = strcmp(name, "tensile_strength") == 0 ? BY_MPM : BY_ALL;
    return require_solver(material->world->errors, material->world->settings.solver, able,
                          "the %s of %s", name, material->name);
}

static mpmrt_status check_solver(const material *material) {
    const model *model = material->model;
    bool is_plain = model->keeps_only_volume && model->state_count == 0;
    bool is_dust = model->is_built_in && strcmp(model->name, "dust") == 0;
    unsigned able = is_plain && (model->is_liquid || is_dust) ? BY_ALL
                    : is_plain && model->is_gas               ? BY_MPM | BY_SPH
                                                              : BY_MPM;
    TRY(require_solver(material->world->errors, material->world->settings.solver, able,
                       "the model '%s'", model->name));
    for (int i = 0; i < model->own_count; i++) {
        TRY(material->state.values.own[i].at[0] > 0
                ? material_check_param(material, model_own_param(model, i)->name)
                : MPMRT_OK);
    }
    return MPMRT_OK;
}

void material_free(void *material) {
    struct material *freed = material;
    free(freed->name);
    free(freed->description);
    free(freed);
}

static mpmrt_status read_material(material *made, const mpmrt_entry *settings) {
    const preset *preset = NULL;
    given given;
    TRY(read_kind(made->world, settings, &made->model, &preset));
    TRY(read_values(made, preset, settings, &given));
    const char *name = preset ? preset->name : made->model->name;
    const char *description = preset ? preset->description : made->model->description;
    made->name = strdup(given.name.kind ? given.name.text : name);
    made->description = strdup(given.description.kind ? given.description.text : description);
    made->state.values = given.values;
    for (int i = 0; i < made->model->own_count; i++) {
        bool is_left_out = isnan(given.values.own[i].at[0]);
        made->state.provisional |=
            is_left_out && is_automatic(model_own_param(made->model, i)) ? 1U << i : 0;
    }
    material_guess_stiffness(made);
    return made->name && made->description ? check_solver(made)
                                           : OUT_OF_MEMORY(made->world->errors);
}

mpmrt_status material_create(world *world, const mpmrt_entry *settings, material **created) {
    TRY(list_reserve(&world->materials, world->errors));
    material *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (material){.world = world, .index = (uint32_t)world->materials.count};
    mpmrt_status status = read_material(made, settings);
    if (status) {
        material_free(made);
        return status;
    }
    list_append(&world->materials, made);
    world->table_is_current = false;
    world->stiffness_revision = 0;
    *created = made;
    return MPMRT_OK;
}

/* ---- Fields ---------------------------------------------------------------------------------- */

static mpmrt_status material_report(void *object, const char *key, report *report) {
    material *material = object;
    if (!key || strcmp(key, "id") != 0) {
        TRY(materials_choose_stiffness(material->world));
    }
    report_add(report, "id", MPMRT_INTEGER(material->index + 1));
    report_add(report, "name", MPMRT_TEXT(material->name));
    report_add(report, "description", MPMRT_TEXT(material->description));
    report_add(report, "model", MPMRT_TEXT(material->model->name));
    params_report(model_table(material->model), &material->state.values, report);
    return MPMRT_OK;
}

/* A parameter may switch on a feature that needs columns of its own. */
static mpmrt_status make_room(const material *changed) {
    world *world = changed->world;
    layout layout = world->particles.layout;
    material_extend_layout(changed, &layout);
    return world_reserve(world, &layout, world->particles.count);
}

static mpmrt_status material_assign(void *object, const mpmrt_entry *settings) {
    material *material = object;
    world *world = material->world;
    const model *model = material->model;
    struct material changed = *material;
    material_values *values = &changed.state.values;
    TRY(world_check_idle(world));
    TRY(refuse_foreign(material, settings));
    TRY(params_assign(model_table(model), world->errors, settings, world->settings.dimension,
                      values));
    TRY(model_check(model, values, world->errors));
    TRY(check_solver(&changed));
    TRY(variation_check_values(material, values));
    TRY(material->state.used ? make_room(&changed) : MPMRT_OK);
    material_values before = material->state.values;
    if (values->density != before.density && material->state.used) {
        TRY(ledger_before_change(world));
    }
    before.color = values->color; /* these change no result */
    before.opacity = values->opacity;
    if (!params_equal(model_table(model), &before, values)) {
        world_touch(world);
    }
    material->state.values = *values;
    world->table_is_current = false;
    for (int i = 0; i < model->own_count; i++) {
        if (entries_find(settings, model_own_param(model, i)->name).kind) {
            material->state.provisional &= ~(1U << i);
            material->state.chosen_for *= !is_automatic(model_own_param(model, i));
        }
    }
    return MPMRT_OK;
}

const object_class material_class = {"material", material_report, material_assign, NULL};

/* ---- In the world ---------------------------------------------------------------------------- */

void material_extend_layout(const material *material, layout *layout) {
    int dimension = material->world->settings.dimension;
    if (!material->model->keeps_only_volume) {
        layout_add(layout, "strain_x", dimension);
        layout_add(layout, "strain_y", dimension);
        if (dimension == 3) {
            layout_add(layout, "strain_z", dimension);
        }
    }
    for (int i = 0; i < material->model->state_count; i++) {
        layout_add_state(layout, material->model->states[i].name);
    }
    liquid_extend_layout(material, layout);
}

void material_use(material *material) {
    if (!material->state.used) {
        material->state.used = true;
        program_reset(&material->world->program);
    }
}

const material *only_material(const world *world) {
    const material *found = NULL;
    for (size_t i = 0; i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->state.used && found) {
            return NULL;
        }
        found = material->state.used ? material : found;
    }
    return found;
}

bool materials_cap_speed(const world *world) {
    for (size_t i = 0; i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->state.used && !isnan(material->state.values.max_speed)) {
            return true;
        }
    }
    return layout_varies(&world->particles.layout, "max_speed");
}
