#include "scene/materials/material_object.h"

#include <string.h>

#include "constitutive/material_order.h"
#include "constitutive/material_table.h"
#include "constitutive/material_use.h"
#include "constitutive/models.h"
#include "constitutive/soften.h"
#include "particles/balance.h"
#include "particles/variation.h"

param_table material_live_table(const material *material, param *all) {
    param_table table = model_table(material->model);
    memcpy(all, table.params, table.count * sizeof *all);
    all[table.count] = (param){"soften",
                               PARAM_BOOLEAN,
                               offsetof(material_request, soften),
                               material->world->settings.soften,
                               ANY,
                               "",
                               "trades its stiffness for speed; by default, as the simulation does",
                               PARAM_LIVE};
    return (param_table){table.owner, all, table.count + 1};
}

mpmrt_status material_refuse_foreign(const material *material, const mpmrt_entry *settings) {
    world *world = material->world;
    for (; settings && settings->key; settings++) {
        TRY(models_refuse_foreign(&world->host->models, world->errors, material->model,
                                  settings->key));
    }
    return MPMRT_OK;
}

mpmrt_status material_check_solver(const material *material) {
    const model *model = material->model;
    bool is_plain = model->keeps_only_volume && model->state_count == 0;
    bool is_dust = model->is_built_in && strcmp(model->name, "dust") == 0;
    unsigned able = is_plain && (model->is_liquid || is_dust) ? BY_ALL
                    : is_plain && model->is_gas               ? BY_MPM | BY_SPH
                                                              : BY_MPM;
    TRY(require_solver(material->world->errors, solver_of(material), able, "the model '%s'",
                       model->name));
    for (int i = 0; i < model->own_count; i++) {
        TRY(material->state.values.own[i].at[0] > 0
                ? material_check_param(material, model_own_param(model, i)->name)
                : MPMRT_OK);
    }
    return MPMRT_OK;
}

static mpmrt_status material_report(void *object, const char *key, report *report) {
    material *material = object;
    const param *asked = key ? param_named(model_table(material->model), key) : NULL;
    if (material->state.follows_scene && (!key || (asked && is_automatic(asked)))) {
        TRY(world_refresh(material->world));
    }
    report_add(report, "id", MPMRT_INTEGER(material->index + 1));
    report_add(report, "name", MPMRT_TEXT(material->name));
    report_add(report, "description", MPMRT_TEXT(material->description));
    report_add(report, "model", MPMRT_TEXT(material->model->name));
    report_add(report, "solver", MPMRT_TEXT(solver_names[solver_of(material)]));
    material_values real = material_real_values(material);
    params_report(model_table(material->model), &real, report);
    softening_report(material, report);
    FOR_EACH_MATERIAL_HOOK(material->model->systems, report) {
        hooks->report(material, report);
    }
    return MPMRT_OK;
}

/* Refuses the keys that a material reports, and that cannot be assigned. */
static mpmrt_status refuse_fixed(const world *world, const mpmrt_entry *settings) {
    FOR_EACH_MATERIAL_HOOK(world->host->systems, links.count) {
        for (size_t i = 0; i < hooks->links.count; i++) {
            TRY(refuse_measured(world->errors, settings,
                                (const char *[]){hooks->links.params[i].name, NULL}));
        }
    }
    return refuse_measured(world->errors, settings, (const char *[]){"solver", "softened", NULL});
}

/* Checks the settings, and stores them in `changed`, a copy of the material. */
static mpmrt_status read_change(material *changed, const mpmrt_entry *settings) {
    world *world = changed->world;
    const model *model = changed->model;
    param all[MAX_MATERIAL_PARAMS + 1];
    material_request given = {material_real_values(changed),
                              .soften = changed->state.softening.is_on};
    TRY(material_refuse_foreign(changed, settings));
    TRY(refuse_fixed(world, settings));
    TRY(params_assign(material_live_table(changed, all), world->errors, settings,
                      world->settings.dimension, &given));
    TRY(model_check(model, &given.values, world->errors));
    for (int i = 0; i < model->own_count; i++) {
        if (entries_find(settings, model_own_param(model, i)->name).kind) {
            changed->state.follows_scene &= ~(1U << i);
            changed->state.automatic &= ~(1U << i);
            changed->state.chosen_for *= !is_automatic(model_own_param(model, i));
        }
    }
    material_switch_softening(changed, given.soften);
    material_set_real_values(changed, &given.values);
    return material_check_solver(changed);
}

/* New values may switch on a feature that needs columns, or further materials, of its own. */
static mpmrt_status follow_change(material *material, const material_state *before) {
    material_mark_stale(material);
    FOR_EACH_MATERIAL_HOOK(material->model->systems, assigned) {
        TRY(hooks->assigned(material, before));
    }
    return materials_prepare(material->world, &(list){.items = (void *[]){material}, .count = 1});
}

static mpmrt_status material_assign(void *object, const mpmrt_entry *settings) {
    material *material = object;
    world *world = material->world;
    struct material changed = *material;
    const material_values *values = &changed.state.values;
    TRY(world_check_idle(world));
    TRY(read_change(&changed, settings));
    material_values real = material_real_values(&changed);
    TRY(variation_check_values(material, &real));
    material_state before = material->state;
    if (values->density != before.values.density && material->state.used) {
        TRY(ledger_before_change(world));
    }
    size_t count = world->materials.count;
    material->state = changed.state;
    mpmrt_status status = follow_change(material, &before);
    if (status) {
        material->state = before;
        materials_truncate(world, count);
        return status;
    }
    before.values.color = values->color; /* these change no result */
    before.values.opacity = values->opacity;
    if (!params_equal(model_table(material->model), &before.values, values)) {
        world_touch(world);
    }
    return variation_soften_again(material, &before);
}

const object_class material_class = {"material", material_report, material_assign, NULL};
