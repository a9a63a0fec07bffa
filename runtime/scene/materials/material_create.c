#include "scene/materials/material_create.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "constitutive/material_order.h"
#include "constitutive/material_table.h"
#include "constitutive/material_use.h"
#include "constitutive/models.h"
#include "constitutive/presets.h"
#include "constitutive/soften.h"
#include "scene/materials/material_object.h"
#include "scene/materials/stiffness.h"
#include "scene/script_kernel.h"

static mpmrt_status find_preset(world *world, const char *name, const preset **found) {
    const model *model = NULL;
    *found = preset_named(name);
    if (*found) {
        return MPMRT_OK;
    }
    if (models_find(&world->host->models, world->errors, name, &model) == MPMRT_OK) {
        return REFUSE(world->errors, "'%s' is a model and not a preset; write model = '%s'", name,
                      name);
    }
    spelling_find(world->errors, "preset", name, presets, preset_count, sizeof(preset));
    return MPMRT_ERROR_ARGUMENT;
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
    TRY(preset_name.kind ? find_preset(world, name.text, preset) : MPMRT_OK);
    return models_find(&world->host->models, world->errors, *preset ? (*preset)->model : name.text,
                       model);
}

#define TEXT(key) #key, PARAM_VALUE, offsetof(material_request, key), 0, ANY, "", "a string"

static mpmrt_status read_request(const material *material, const mpmrt_entry *entries,
                                 material_request *request) {
    const world *world = material->world;
    const param fixed[] = {{TEXT(preset), .kinds = KIND(TEXT)},
                           {TEXT(model), .kinds = KIND(TEXT)},
                           {TEXT(name), .kinds = KIND(TEXT)},
                           {TEXT(description), .kinds = KIND(TEXT)},
                           {"solver", PARAM_CHOICE, offsetof(material_request, solver),
                            world->settings.solver, .choices = solver_names}};
    param all[MAX_MATERIAL_PARAMS + 1 + COUNT_OF(fixed) + MAX_EXTENSION_PARAMS];
    param_table table = material_live_table(material, all);
    memcpy(all + table.count, fixed, sizeof fixed);
    table.count += COUNT_OF(fixed);
    FOR_EACH_MATERIAL_HOOK(world->host->systems, links.count) {
        for (size_t i = 0; i < hooks->links.count; i++) {
            all[table.count] = hooks->links.params[i];
            all[table.count++].offset = offsetof(material_request, link);
        }
    }
    TRY(material_refuse_foreign(material, entries));
    TRY(params_create(table, world->errors, entries, world->settings.dimension, request));
    return model_check(material->model, &request->values, world->errors);
}

/* For a material that asks for another solver than the world's. */
static mpmrt_status check_coupling(const material *material, int solver) {
    const world *world = material->world;
    if (solver != SOLVER_SPH || world->settings.solver != SOLVER_MPM) {
        return REFUSE(world->errors,
                      "%s asks for the solver '%s', which cannot couple to the simulation's '%s'; "
                      "only 'sph' can, to 'mpm'",
                      material->name, solver_names[solver], solver_names[world->settings.solver]);
    }
    if (!material->model->is_liquid) {
        return REFUSE(world->errors, "only a liquid may choose the solver 'sph', and %s is not one",
                      material->name);
    }
    return script_kernels_have(world, OVER_NODES) || script_kernels_have(world, TO_CHANNEL)
               ? REFUSE(world->errors,
                        "%s cannot have the solver 'sph' beside a kernel of the grid, or a channel",
                        material->name)
               : MPMRT_OK;
}

/* A script may pass a preset's own table, which has a model and values but no key `preset`. */
static const preset *preset_passed_as_table(const material *made) {
    const preset *preset = preset_named(made->name);
    return preset && strcmp(preset->description, made->description) == 0 ? preset : NULL;
}

static mpmrt_status read_material(material *made, const preset *preset,
                                  const mpmrt_entry *entries) {
    material_request given = {0};
    TRY(read_request(made, entries, &given));
    const char *name = preset ? preset->name : made->model->name;
    const char *description = preset ? preset->description : made->model->description;
    made->name = strdup(given.name.kind ? given.name.text : name);
    made->description = strdup(given.description.kind ? given.description.text : description);
    if (!made->name || !made->description) {
        return OUT_OF_MEMORY(made->world->errors);
    }
    names_enter(made);
    made->preset = preset ? preset : preset_passed_as_table(made);
    made->state.values = given.values;
    for (int i = 0; i < made->model->own_count; i++) {
        bool is_left_out = isnan(given.values.own[i].at[0]);
        made->state.follows_scene |=
            is_left_out && is_automatic(model_own_param(made->model, i)) ? 1U << i : 0;
    }
    made->state.automatic = made->state.follows_scene;
    material_guess_stiffness(made);
    material_switch_softening(made, given.soften);
    made->state.is_coupled_sph = given.solver != made->world->settings.solver;
    TRY(made->state.is_coupled_sph ? check_coupling(made, given.solver) : MPMRT_OK);
    return material_check_solver(made);
}

mpmrt_status material_begin(world *world, const mpmrt_entry *settings, material_recipe *recipe,
                            material **created) {
    const preset *preset = NULL;
    const model *model = NULL;
    *recipe = (material_recipe){0};
    TRY(read_kind(world, settings, &model, &preset));
    TRY(list_reserve(&world->materials, world->errors));
    TRY(names_reserve(world));
    size_t count = entries_count(settings);
    recipe->entries = calloc(PRESET_ENTRIES + count + 1, sizeof *recipe->entries);
    *created = recipe->entries ? malloc(sizeof **created) : NULL;
    if (!*created) {
        return OUT_OF_MEMORY(world->errors);
    }
    **created = (material){world, (uint32_t)world->materials.count, model};
    list_append(&world->materials, *created);
    material_mark_stale(*created);
    material_set_of(world)->stiffness_revision = 0;
    recipe->preset_count = preset ? preset_entries(preset, recipe->entries) : 0;
    memcpy(recipe->entries + recipe->preset_count, settings, count * sizeof *settings);
    return read_material(*created, preset, recipe->entries);
}

mpmrt_status material_finish(mpmrt_status status, material *made, material_recipe *recipe) {
    if (!status) {
        FOR_EACH_MATERIAL_HOOK(made->model->systems, added) {
            status = status ? status : hooks->added(made, recipe);
        }
    }
    free(recipe->entries);
    return status;
}

mpmrt_status material_append(world *world, const mpmrt_entry *settings, material **created) {
    material_recipe recipe;
    mpmrt_status status = material_begin(world, settings, &recipe, created);
    return material_finish(status, *created, &recipe);
}

static mpmrt_status create(world *world, const mpmrt_entry *settings, material **made) {
    material_recipe recipe;
    mpmrt_status status = material_begin(world, settings, &recipe, made);
    recipe.is_scripted = true;
    TRY(material_finish(status, *made, &recipe));
    FOR_EACH_MATERIAL_HOOK(world->host->systems, created) {
        TRY(hooks->created(made));
    }
    return materials_prepare(world, &(list){.items = (void *[]){*made}, .count = 1});
}

mpmrt_status material_create(world *world, const mpmrt_entry *settings, void **created) {
    size_t count = world->materials.count;
    material *made = NULL;
    mpmrt_status status = create(world, settings, &made);
    if (status) {
        materials_truncate(world, count);
    }
    *created = made;
    return status;
}
