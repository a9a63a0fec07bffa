#include "physics/heat/heat_materials.h"

#include <string.h>

#include "constitutive/material_order.h"
#include "constitutive/material_set.h"
#include "constitutive/material_table.h"
#include "constitutive/presets.h"
#include "particles/balance.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/phases.h"
#include "physics/heat/preset_phases.h"
#include "physics/heat/shared.h"

/* ---- Columns and shaders --------------------------------------------------------------------- */

static void add_material_columns(const material *material, layout *layout) {
    const thermal *heat = thermal_of(material);
    if (heat_features(material) & HEAT_CHANGES) {
        layout_add_sizes(layout); /* so that a particle keeps its mass when it changes */
    }
    if (value_or(heat->thermal_expansion, 0) != 0) {
        layout_add(layout, "swelling");
    }
    if (model_has_state(material->model, "plastic_strain") && heat->plastic_heating != 0) {
        layout_add(layout, "plastic_work");
    }
    if (phase_of(material)->spent) {
        layout_add_state(layout, "burnt");
        layout_add(layout, "burnt_rest");
    }
}

void heat_add_columns(const system_state *system, layout *layout) {
    if (!layout_has(layout, "temperature") || layout_has(layout, "excess_heat")) {
        return;
    }
    layout_add(layout, "excess_heat");
    FOR_EACH(const material, each, &system->world->materials) {
        if (each->state.used) {
            add_material_columns(each, layout);
        }
    }
}

/* A material that is hot, cold or can change switches heat on. */
static void add_columns(const material *material, layout *layout) {
    if (layout_has(layout, "temperature") || thermal_of(material)->has_own_heat ||
        material->state.values.temperature != ROOM_KELVIN ||
        heat_features(material) & HEAT_CHANGES) {
        layout_add(layout, "temperature");
        heat_add_columns(&heat_of(material->world)->base, layout);
        add_material_columns(material, layout);
    }
}

static void use(material *material) {
    if (heat_features(material) & ~heat_of(material->world)->compiled_features) {
        program_reset(&material->world->program);
    }
}

/* A phase that is missing under MPM is about to be added, so only other solvers have a limit. */
static float stuck_beyond(const material *material, bool is_warmer) {
    const preset_phase *other = missing_phase(material, is_warmer);
    float never = is_warmer ? FLT_MAX : 0;
    return other && material->world->settings.solver != SOLVER_MPM ? (float)other->temperature
                                                                   : never;
}

static void fill_row(const material *material, void *row) {
    const thermal *heat = thermal_of(material);
    const phase *phase = phase_of(material);
    phase_change warmer = phase->changes[WARMER];
    phase_change colder = phase->changes[COLDER];
    bool is_explosive = is_set(heat->explosive_energy);
    bool is_lit = is_set(heat->fuse_time) && !is_set(heat->ignition_temperature) &&
                  !is_set(heat->trigger_pressure); /* a fuse that nothing lights burns at once */
    double fuel = value_or(heat->fuel, 1);
    float fuel_heat = (float)(fuel * value_or(heat->heat_of_combustion, 0));
    *(thermal_row *)row = (thermal_row){
        .conductivity = (float)heat->conductivity,
        .capacity = (float)heat->heat_capacity,
        .base_enthalpy = (float)phase->base_enthalpy,
        .expansion = (float)value_or(heat->thermal_expansion, 0),
        .plastic_heating = (float)value_or(heat->plastic_heating, 0.9),
        .buoyancy = (float)value_or(heat->buoyancy, 0),
        .softens_from = (float)value_or(heat->softens_from, 0),
        .softens_to = (float)value_or(heat->softens_to, 1),
        .log_stiffness = (float)log(value_or(heat->hot_stiffness, 1)),
        .log_viscosity = (float)log(value_or(heat->hot_viscosity, 1)),
        .warmer_above = warmer.to ? (float)warmer.temperature : FLT_MAX,
        .colder_below = colder.to ? (float)colder.temperature : 0,
        .stuck_above = stuck_beyond(material, WARMER),
        .stuck_below = stuck_beyond(material, COLDER),
        .warmer = (warmer.to ? warmer.to : material)->index,
        .colder = (colder.to ? colder.to : material)->index,
        .spent = (phase->spent ? phase->spent : material)->index,
        .ignition_temperature = is_lit ? 0 : limit_for_gpu(heat->ignition_temperature),
        .trigger_pressure = limit_for_gpu(heat->trigger_pressure),
        .burn_rate =
            (float)(is_explosive ? 1 / fmax(heat->fuse_time, 1e-20) : value_or(heat->burn_rate, 1)),
        .fuel_heat = fuel_heat,
        .smoke = fuel_heat > 0 ? (float)(fuel * value_or(heat->smoke_yield, 0.01)) : 0,
        .is_explosive = is_explosive,
        .is_blast = strcmp(material->model->name, "blast") == 0,
    };
}

/* ---- Creating -------------------------------------------------------------------------------- */

/* Whether `heir` is the preset phase of another material than the one that `made` links to. */
static bool has_other_link(const material *made, const material *heir) {
    bool differs = false;
    for (link_kind kind = 0; heir->is_preset_phase && kind < PHASE_LINKS; kind++) {
        uint32_t own = thermal_of(made)->links[kind];
        differs |= own && thermal_of(heir)->links[kind] && own != thermal_of(heir)->links[kind];
    }
    return differs;
}

/* Finds an earlier material of this name that heat has made, and `made` can take the place of. */
static material *find_unclaimed(const material *made) {
    const world *world = made->world;
    size_t count = names_find(world, made->name).unclaimed > 0 ? made->index : 0;
    for (size_t i = 0; i < count; i++) {
        material *other = world->materials.items[i];
        if (other->is_unclaimed && other->model == made->model &&
            strcmp(other->name, made->name) == 0 && !has_other_link(made, other)) {
            return other;
        }
    }
    return NULL;
}

/* Moves the state of the script's material, `made`, into the unclaimed `heir`, and frees `made`.
 * That is how ice melts into the script's own water, whichever of the two is made first. */
static mpmrt_status claim(material *heir, material *made) {
    world *world = made->world;
    material before = *heir;
    heir->state = made->state;
    heir->state.used = before.state.used;
    thermal_of(heir)->has_preset_phases = thermal_of(&before)->has_preset_phases;
    heir->is_unclaimed = false;
    material_replace(made, heir);
    mpmrt_status status = heir->state.used ? ledger_before_change(world) : MPMRT_OK;
    status = status ? status : phases_update(world);
    heir->state = status ? before.state : heir->state;
    heir->is_unclaimed = status != MPMRT_OK;
    if (heir->state.used) {
        program_reset(&world->program);
        world_touch(world);
    }
    return status;
}

/* A preset's thermal values do not switch heat on, even if a script passes them as a table. */
static bool has_own_heat(const material *material) {
    const preset *preset = material->preset ? material->preset : preset_named(material->name);
    mpmrt_entry entries[PRESET_ENTRIES + 1] = {0};
    material_values of_preset = material->state.values;
    if (preset) {
        preset_entries(preset, entries);
    }
    params_pick(model_shared_table(material->model), material->world->errors, entries, 0,
                &of_preset);
    return thermal_differs(material->model, &material->state.values, &of_preset);
}

static mpmrt_status added(material *made, material_recipe *recipe) {
    phase_of(made)->family_parent = phase_of(made)->next_in_family = made;
    thermal_of(made)->has_own_heat = has_own_heat(made);

    /* A material that will replace a preset phase keeps that phase's links. */
    const material *heir = recipe->is_scripted ? find_unclaimed(made) : NULL;
    for (link_kind kind = 0; heir && heir->is_preset_phase && kind < PHASE_LINKS; kind++) {
        if (thermal_of(heir)->links[kind]) {
            link_override(made, recipe, kind, thermal_of(heir)->links[kind]);
        }
    }
    return links_resolve(made, recipe->entries);
}

static mpmrt_status created(material **made) {
    material *heir = find_unclaimed(*made);
    if (!heir) {
        return phases_update_newest((*made)->world, (*made)->index);
    }
    mpmrt_status status = claim(heir, *made);
    *made = heir;
    return status;
}

/* ---- Assigning ------------------------------------------------------------------------------- */

static mpmrt_status update_phases(material *material, const material_state *before) {
    world *world = material->world;
    size_t count = world->materials.count;
    bool is_thermal = thermal_differs(material->model, &material->state.values, &before->values);
    bool may_grow = material->state.values.density != before->values.density &&
                    solver_of(material) != SOLVER_MPM;
    thermal_of(material)->has_own_heat |= is_thermal;
    TRY(links_resolve(material, NULL));
    TRY(is_thermal || may_grow || world->materials.count > count
            ? phases_update_family(material, count)
            : phases_check_growth(material));
    if (material->state.softening.is_on == before->softening.is_on) {
        return MPMRT_OK;
    }
    links_copy_softening(material);
    return phases_update_family(material, world->materials.count);
}

static mpmrt_status assigned(material *material, const material_state *before) {
    const thermal *now = thermal_of(material);
    const thermal *then = values_extension(material->model, &before->values, &thermal_extension);
    mpmrt_status status = update_phases(material, before);
    if (status) { /* the default products may have taken the refused values */
        material->state = *before;
        links_copy_values(material);
    } else if (is_set(now->softens_from) != is_set(then->softens_from) ||
               (now->buoyancy > 0) != (then->buoyancy > 0)) {
        program_reset(&material->world->program);
    }
    return status;
}

/* ---- Ids and checkpoints --------------------------------------------------------------------- */

static uint32_t new_id(const list *before, uint32_t id) {
    return id > 0 && id <= before->count ? ((const material *)before->items[id - 1])->index + 1 : 0;
}

static void renumber(world *world, const list *before) {
    FOR_EACH(material, each, &world->materials) {
        thermal *heat = thermal_of(each);
        heat->product_of = new_id(before, heat->product_of);
        for (link_kind kind = 0; kind < LINKS; kind++) {
            heat->links[kind] = new_id(before, heat->links[kind]);
        }
    }
    for (size_t i = 0; i < heat_of(world)->transition_count; i++) {
        transition *each = &heat_of(world)->transitions[i];
        each->from = new_id(before, each->from + 1) - 1;
        each->to = new_id(before, each->to + 1) - 1;
    }
}

static void serialize(codec *codec, const model *model, material_values *values,
                      int64_t materials) {
    static const char *const names[LINKS] = {"links.melt",     "links.freeze", "links.boil",
                                             "links.condense", "links.burn",   "links.blast"};
    thermal *heat = values_extension(model, values, &thermal_extension);
    heat->has_preset_phases = codec_has(codec, "has_brought") &&
                              codec_flag(codec, "has_brought", heat->has_preset_phases);
    if (!codec_has(codec, "has_own_heat")) {
        return;
    }
    heat->has_own_heat = codec_flag(codec, "has_own_heat", heat->has_own_heat);
    heat->product_of = (uint32_t)codec_count(codec, "made_after", heat->product_of, materials);
    for (link_kind kind = 0; kind < LINKS; kind++) {
        heat->links[kind] = (uint32_t)codec_count(codec, names[kind], heat->links[kind], materials);
    }
}

const material_hooks heat_material_hooks = {
    .row_glsl = "Thermal heat;",
    .row_size = sizeof(thermal_row),
    .fill_row = fill_row,
    .check_values = thermal_check,
    .add_columns = add_columns,
    .use = use,
    .links = {"", link_params, COUNT_OF(link_params)},
    .added = added,
    .created = created,
    .assigned = assigned,
    .expect_temperatures = preset_phases_expect,
    .renumber = renumber,
    .derive = phases_derive,
    .report = links_report,
    .serialize = serialize,
};
