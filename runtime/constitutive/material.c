#include "constitutive/material.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "constitutive/liquids.h"
#include "constitutive/material_order.h"
#include "constitutive/material_table.h"
#include "constitutive/models.h"
#include "constitutive/presets.h"
#include "constitutive/soften.h"
#include "constitutive/solids.h"
#include "constitutive/stiffness.h"
#include "particles/variation.h"
#include "physics/fracture/fracture.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/phases.h"
#include "physics/heat/preset_phases.h"
#include "physics/heat/thermal.h"
#include "physics/magnetism/magnetic.h"
#include "scene/script_kernel.h"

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
    int solver;
    bool soften;
    mpmrt_value link; /* physics/heat/phase_links.c reads each */
} given;

#define TEXT(key)                                                                                  \
    { #key, PARAM_VALUE, offsetof(struct given, key), 0, ANY, "", "a string", .kinds = KIND(TEXT) }

/* A table of the model's parameters and `soften`, with room in `all` for more. */
static param_table live_table(const material *material, param *all) {
    param_table table = model_table(material->model);
    memcpy(all, table.params, table.count * sizeof *all);
    all[table.count] = (param){"soften",
                               PARAM_BOOLEAN,
                               offsetof(given, soften),
                               material->world->settings.soften,
                               ANY,
                               "",
                               "trades its stiffness for speed; by default, as the simulation does",
                               PARAM_LIVE};
    return (param_table){table.owner, all, table.count + 1};
}

static mpmrt_status read_given(const material *material, const mpmrt_entry *entries, given *given) {
    const world *world = material->world;
    const param texts[] = {TEXT(preset),
                           TEXT(model),
                           TEXT(name),
                           TEXT(description),
                           {"solver", PARAM_CHOICE, offsetof(struct given, solver),
                            world->settings.solver, .choices = solver_names}};
    param all[SHARED_PARAMS + MAX_MODEL_PARAMS + 1 + COUNT_OF(texts) + LINKS];
    param_table table = live_table(material, all);
    memcpy(all + table.count, texts, sizeof texts);
    table = (param_table){table.owner, all, table.count + COUNT_OF(texts)};
    for (link_kind kind = 0; link_key(kind); kind++) {
        all[table.count++] = (param)MATERIAL_PARAM(link_key(kind), offsetof(struct given, link), 0);
    }
    TRY(refuse_foreign(material, entries));
    TRY(params_create(table, world->errors, entries, world->settings.dimension, given));
    return model_check(material->model, &given->values, world->errors);
}

/* A preset's thermal values switch nothing on, also where a script passes them as a table. */
static bool has_own_heat(const material *material, const preset *preset) {
    mpmrt_entry entries[PRESET_ENTRIES + 1] = {0};
    material_values usual = material->state.values;
    preset = preset ? preset : preset_named(material->name);
    if (preset) {
        preset_entries(preset, entries);
    }
    params_pick(shared_table(), material->world->errors, entries, 0, &usual);
    return thermal_differs(&material->state.values, &usual);
}

mpmrt_status material_check_param(const material *material, const char *name) {
    unsigned able = strcmp(name, "tensile_strength") == 0 ? BY_MPM : BY_ALL;
    return require_solver(material->world->errors, solver_of(material), able, "the %s of %s", name,
                          material->name);
}

static mpmrt_status check_guest(const material *material, int solver) {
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
    return script_kernels_have(world, OVER_NODES)
               ? REFUSE(world->errors,
                        "%s cannot have the solver 'sph' beside a kernel of the grid",
                        material->name)
               : MPMRT_OK;
}

static mpmrt_status check_solver(const material *material) {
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
    TRY(magnetic_check(material));
    return fracture_check(material);
}

void material_free(void *material) {
    struct material *freed = material;
    free(freed->name);
    free(freed->description);
    free(freed);
}

static const preset *preset_passed_as_table(const material *made) {
    const preset *preset = preset_named(made->name);
    return preset && strcmp(preset->description, made->description) == 0 ? preset : NULL;
}

static mpmrt_status read_material(material *made, const preset *preset,
                                  const mpmrt_entry *entries) {
    given given;
    TRY(read_given(made, entries, &given));
    const char *name = preset ? preset->name : made->model->name;
    const char *description = preset ? preset->description : made->model->description;
    made->name = strdup(given.name.kind ? given.name.text : name);
    made->description = strdup(given.description.kind ? given.description.text : description);
    if (!made->name || !made->description) {
        return OUT_OF_MEMORY(made->world->errors);
    }
    roster_enter(&made->world->roster, made);
    material_set_preset(made, preset ? preset : preset_passed_as_table(made));
    made->state.values = given.values;
    made->state.has_own_heat = has_own_heat(made, preset);
    for (int i = 0; i < made->model->own_count; i++) {
        bool is_left_out = isnan(given.values.own[i].at[0]);
        made->state.provisional |=
            is_left_out && is_automatic(model_own_param(made->model, i)) ? 1U << i : 0;
    }
    made->state.automatic = made->state.provisional;
    material_guess_stiffness(made);
    material_switch_softening(made, given.soften);
    made->state.is_guest = given.solver != made->world->settings.solver;
    TRY(made->state.is_guest ? check_guest(made, given.solver) : MPMRT_OK);
    return check_solver(made);
}

/* The preset's entries come first, so that the script's replace them. */
typedef struct recipe {
    mpmrt_entry *entries;
    size_t preset_count;
} recipe;

/* Adds one that has no links yet. Free the recipe's entries whatever this returns. */
static mpmrt_status begin(world *world, const mpmrt_entry *settings, recipe *recipe,
                          material **created) {
    const preset *preset = NULL;
    const model *model = NULL;
    *recipe = (struct recipe){0};
    TRY(read_kind(world, settings, &model, &preset));
    TRY(list_reserve(&world->materials, world->errors));
    TRY(roster_reserve(&world->roster, &world->materials, world->errors));
    size_t count = entries_count(settings);
    recipe->entries = calloc(PRESET_ENTRIES + count + 1, sizeof *recipe->entries);
    *created = recipe->entries ? malloc(sizeof **created) : NULL;
    if (!*created) {
        return OUT_OF_MEMORY(world->errors);
    }
    **created = (material){world, (uint32_t)world->materials.count, model, .kin = *created};
    list_append(&world->materials, *created);
    material_mark_stale(*created);
    world->stiffness_revision = 0;
    recipe->preset_count = preset ? preset_entries(preset, recipe->entries) : 0;
    memcpy(recipe->entries + recipe->preset_count, settings, count * sizeof *settings);
    return read_material(*created, preset, recipe->entries);
}

/* In place of the one that its preset names. */
static void fix_link(material *made, recipe *recipe, link_kind kind, uint32_t id) {
    made->state.links[kind] = id;
    for (size_t i = 0; i < recipe->preset_count; i++) {
        if (strcmp(recipe->entries[i].key, link_key(kind)) == 0) {
            recipe->entries[i].value = (mpmrt_value){0};
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): physics/heat/phase_links.c says why it ends
mpmrt_status material_append(world *world, const mpmrt_entry *settings, material **created) {
    recipe recipe;
    mpmrt_status status = begin(world, settings, &recipe, created);
    status = status ? status : phase_links_link(*created, recipe.entries);
    free(recipe.entries);
    return status;
}

void material_leave_unclaimed(material *material) {
    material->is_unclaimed = true;
    roster_enter(&material->world->roster, material);
}

mpmrt_status material_append_phase(material *owner, const other_phase *other) {
    recipe recipe;
    material *made = NULL;
    mpmrt_status status =
        begin(owner->world,
              MPMRT_ENTRIES({"preset", MPMRT_TEXT(other->preset->name)},
                            {"soften", MPMRT_BOOLEAN(owner->state.softening.is_on)}),
              &recipe, &made);
    if (!status) {
        made->is_brought = true;
        material_leave_unclaimed(made);
        fix_link(made, &recipe, other->link, owner->index + 1);
        status = phase_links_link(made, recipe.entries);
    }
    free(recipe.entries);
    return status;
}

void materials_truncate(world *world, size_t count) {
    errors kept = *world->errors;
    while (world->materials.count > count) {
        material_free(world->materials.items[--world->materials.count]);
        world->table_is_current = false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t *links = ((material *)world->materials.items[i])->state.links;
        for (link_kind kind = 0; kind < LINKS; kind++) {
            links[kind] *= links[kind] <= count;
        }
    }
    roster_rebuild(&world->roster, &world->materials);
    phases_derive(world);
    *world->errors = kept;
}

/* What takes the place of a phase that was brought changes into the same material. */
static mpmrt_status append_for_script(world *world, const mpmrt_entry *settings,
                                      material **created) {
    recipe recipe;
    mpmrt_status status = begin(world, settings, &recipe, created);
    const material *heir = status ? NULL : material_find_unclaimed(*created);
    for (link_kind kind = 0; heir && heir->is_brought && kind < PHASE_LINKS; kind++) {
        if (heir->state.links[kind]) {
            fix_link(*created, &recipe, kind, heir->state.links[kind]);
        }
    }
    status = status ? status : phase_links_link(*created, recipe.entries);
    free(recipe.entries);
    return status;
}

mpmrt_status material_create(world *world, const mpmrt_entry *settings, material **created) {
    size_t count = world->materials.count;
    mpmrt_status status = append_for_script(world, settings, created);
    material *heir = status ? NULL : material_find_unclaimed(*created);
    if (heir) {
        status = material_claim(heir, *created);
        *created = heir;
    } else if (!status) {
        status = phases_update_newest(world, count);
    }
    if (status) {
        materials_truncate(world, count);
    }
    return status;
}

/* ---- Fields ---------------------------------------------------------------------------------- */

static bool follows_scene(const material *material, const char *key) {
    const param *param = param_named(model_table(material->model), key);
    return param && is_automatic(param);
}

static mpmrt_status material_report(void *object, const char *key, report *report) {
    material *material = object;
    if (material->state.provisional && (!key || follows_scene(material, key))) {
        TRY(materials_choose_stiffness(material->world));
    }
    report_add(report, "id", MPMRT_INTEGER(material->index + 1));
    report_add(report, "name", MPMRT_TEXT(material->name));
    report_add(report, "description", MPMRT_TEXT(material->description));
    report_add(report, "model", MPMRT_TEXT(material->model->name));
    report_add(report, "solver", MPMRT_TEXT(solver_names[solver_of(material)]));
    material_values real = material_real_values(material);
    params_report(model_table(material->model), &real, report);
    softening_report(material, report);
    links_report(material, report);
    return MPMRT_OK;
}

/* A parameter may call for a companion, or switch on a feature that needs columns of its own. */
static mpmrt_status take_state(material *material, const material_state *state) {
    world *world = material->world;
    const material_values *values = &state->values;
    size_t count = world->materials.count;
    material_state before = material->state;
    material->state = *state;
    bool is_thermal = thermal_differs(values, &before.values);
    bool may_grow = values->density != before.values.density && solver_of(material) != SOLVER_MPM;
    material->state.has_own_heat |= is_thermal;
    mpmrt_status status = phase_links_link(material, NULL);
    if (!status) {
        status = is_thermal || may_grow || world->materials.count > count
                     ? phases_update_family(material, count)
                     : phases_update_alone(material);
    }
    if (status) {
        material->state = before;
        phase_links_follow(material);
        materials_truncate(world, count);
    } else if (softens(&values->heat) != softens(&before.values.heat) ||
               is_buoyant(&values->heat) != is_buoyant(&before.values.heat)) {
        program_reset(&world->program);
    }
    return status;
}

static mpmrt_status refuse_fixed(errors *errors, const mpmrt_entry *settings) {
    TRY(refuse_measured(errors, settings, (const char *[]){"solver", "softened", NULL}));
    for (link_kind kind = 0; link_key(kind); kind++) {
        TRY(refuse_measured(errors, settings, (const char *[]){link_key(kind), NULL}));
    }
    return MPMRT_OK;
}

/* Checks the settings, and gives them to a copy of a material. */
static mpmrt_status read_change(material *changed, const mpmrt_entry *settings) {
    world *world = changed->world;
    const model *model = changed->model;
    param all[SHARED_PARAMS + MAX_MODEL_PARAMS + 1];
    given given = {material_real_values(changed), .soften = changed->state.softening.is_on};
    TRY(refuse_foreign(changed, settings));
    TRY(refuse_fixed(world->errors, settings));
    TRY(params_assign(live_table(changed, all), world->errors, settings, world->settings.dimension,
                      &given));
    TRY(model_check(model, &given.values, world->errors));
    for (int i = 0; i < model->own_count; i++) {
        if (entries_find(settings, model_own_param(model, i)->name).kind) {
            changed->state.provisional &= ~(1U << i);
            changed->state.automatic &= ~(1U << i);
            changed->state.chosen_for *= !is_automatic(model_own_param(model, i));
        }
    }
    material_switch_softening(changed, given.soften);
    material_set_real_values(changed, &given.values);
    return check_solver(changed);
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
    TRY(take_state(material, &changed.state));
    if (material->state.softening.is_on != before.softening.is_on) {
        phase_links_soften(material);
        TRY(phases_update_family(material, world->materials.count));
    }
    before.values.color = values->color; /* these change no result */
    before.values.opacity = values->opacity;
    if (!params_equal(model_table(material->model), &before.values, values)) {
        world_touch(world);
    }
    return variation_soften_again(material, &before);
}

const object_class material_class = {"material", material_report, material_assign, NULL};

/* ---- In the world ---------------------------------------------------------------------------- */

void material_add_model_columns(const material *material, layout *layout) {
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
    if (material->state.is_guest) {
        layout_add(layout, "guest_push", dimension);
        layout_add(layout, "slack", 1);
    }
    liquid_extend_layout(material, layout);
}

void material_extend_layout(material *material, layout *layout) {
    for (const struct material *each = phases_reach(material); each; each = each->next_reached) {
        material_add_model_columns(each, layout);
        solid_extend_layout(each, layout);
        fracture_extend_layout(each, layout);
        thermal_extend_layout(each, layout);
        magnetic_extend_layout(each, layout);
    }
}

void material_use(material *material) {
    for (struct material *each = phases_reach(material); each; each = each->next_reached) {
        fracture_check_cells(each);
        if (!each->state.used) {
            each->state.used = true;
            program_admit(&each->world->program, each);
        }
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

const material *first_guest(const world *world) {
    for (size_t i = 0; i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->state.is_guest) {
            return material;
        }
    }
    return NULL;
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
