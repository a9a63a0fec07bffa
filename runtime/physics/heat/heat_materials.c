#include "physics/heat/heat_materials.h"

#include <string.h>

#include "constitutive/material_order.h"
#include "constitutive/material_set.h"
#include "constitutive/presets.h"
#include "particles/balance.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/phases.h"
#include "physics/heat/preset_phases.h"
#include "physics/heat/shared.h"
#include "physics/heat/thermal_row.h"

/* ---- Columns and shaders --------------------------------------------------------------------- */

static void add_own_columns(const material *material, layout *layout) {
    const thermal *heat = thermal_of(material);
    if (is_changeable(material)) {
        layout_add_sizes(layout); /* so that a particle keeps its mass */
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
            add_own_columns(each, layout);
        }
    }
}

/* A material that is hot, cold or can change switches heat on. */
static void add_columns(const material *material, layout *layout) {
    if (layout_has(layout, "temperature") || thermal_of(material)->has_own_heat ||
        material->state.values.temperature != ROOM_KELVIN || is_changeable(material)) {
        layout_add(layout, "temperature");
        heat_add_columns(&heat_of(material->world)->base, layout);
        add_own_columns(material, layout);
    }
}

static void use(material *material) {
    const heat_state *state = heat_of(material->world);
    const thermal *heat = thermal_of(material);
    if (is_changeable(material) > state->changes || softens(heat) > state->softens ||
        is_buoyant(heat) > state->floats) {
        program_reset(&material->world->program);
    }
}

/* ---- Making ---------------------------------------------------------------------------------- */

/* A phase that was brought for one material is not taken for another's. */
static bool has_other_link(const material *made, const material *heir) {
    bool differs = false;
    for (link_kind kind = 0; heir->is_brought && kind < PHASE_LINKS; kind++) {
        uint32_t own = thermal_of(made)->links[kind];
        differs |= own && thermal_of(heir)->links[kind] && own != thermal_of(heir)->links[kind];
    }
    return differs;
}

/* The material that was made under this name without the script, if `made` can take its place. */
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

/* Gives `heir` the state of `made`, which is freed. So `ice` melts into the script's own `water`,
 * whichever is made first. */
static mpmrt_status claim(material *heir, material *made) {
    world *world = made->world;
    material before = *heir;
    heir->state = made->state;
    heir->state.used = before.state.used;
    thermal_of(heir)->has_brought = thermal_of(&before)->has_brought;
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

/* A preset's thermal values switch nothing on, also where a script passes them as a table. */
static bool has_own_heat(const material *material) {
    const preset *preset = material->preset ? material->preset : preset_named(material->name);
    mpmrt_entry entries[PRESET_ENTRIES + 1] = {0};
    material_values usual = material->state.values;
    if (preset) {
        preset_entries(preset, entries);
    }
    params_pick(model_shared_table(material->model), material->world->errors, entries, 0, &usual);
    return thermal_differs(material->model, &material->state.values, &usual);
}

static mpmrt_status added(material *made, material_recipe *recipe) {
    phase_of(made)->kin = made;
    thermal_of(made)->has_own_heat = has_own_heat(made);

    /* What takes the place of a phase that was brought changes into the same material. */
    const material *heir = recipe->is_scripted ? find_unclaimed(made) : NULL;
    for (link_kind kind = 0; heir && heir->is_brought && kind < PHASE_LINKS; kind++) {
        if (thermal_of(heir)->links[kind]) {
            fix_link(made, recipe, kind, thermal_of(heir)->links[kind]);
        }
    }
    return phase_links_link(made, recipe->entries);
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

/* ---- Changing -------------------------------------------------------------------------------- */

static mpmrt_status follow_values(material *material, const material_state *before) {
    world *world = material->world;
    size_t count = world->materials.count;
    bool is_thermal = thermal_differs(material->model, &material->state.values, &before->values);
    bool may_grow = material->state.values.density != before->values.density &&
                    solver_of(material) != SOLVER_MPM;
    thermal_of(material)->has_own_heat |= is_thermal;
    TRY(phase_links_link(material, NULL));
    TRY(is_thermal || may_grow || world->materials.count > count
            ? phases_update_family(material, count)
            : phases_check_growth(material));
    if (material->state.softening.is_on == before->softening.is_on) {
        return MPMRT_OK;
    }
    phase_links_soften(material);
    return phases_update_family(material, world->materials.count);
}

static mpmrt_status assigned(material *material, const material_state *before) {
    const thermal *now = thermal_of(material);
    const thermal *then = values_extension(material->model, &before->values, &thermal_extension);
    mpmrt_status status = follow_values(material, before);
    if (status) {
        material->state = *before;
        phase_links_follow(material);
    } else if (softens(now) != softens(then) || is_buoyant(now) != is_buoyant(then)) {
        program_reset(&material->world->program);
    }
    return status;
}

static uint32_t new_id(const list *before, uint32_t id) {
    return id > 0 && id <= before->count ? ((const material *)before->items[id - 1])->index + 1 : 0;
}

static void renumber(world *world, const list *before) {
    FOR_EACH(material, each, &world->materials) {
        thermal *heat = thermal_of(each);
        heat->made_after = new_id(before, heat->made_after);
        for (link_kind kind = 0; kind < LINKS; kind++) {
            heat->links[kind] = new_id(before, heat->links[kind]);
        }
    }
    heat_state *state = heat_of(world);
    for (transition *t = state->transitions; t < state->transitions + state->transition_count;
         t++) {
        t->from = new_id(before, t->from + 1) - 1;
        t->to = new_id(before, t->to + 1) - 1;
    }
}

static void serialize(codec *codec, const model *model, material_values *values,
                      int64_t materials) {
    static const char *const names[LINKS] = {"links.melt",     "links.freeze", "links.boil",
                                             "links.condense", "links.burn",   "links.blast"};
    thermal *heat = values_extension(model, values, &thermal_extension);
    heat->has_brought =
        codec_has(codec, "has_brought") && codec_flag(codec, "has_brought", heat->has_brought);
    if (!codec_has(codec, "has_own_heat")) {
        return;
    }
    heat->has_own_heat = codec_flag(codec, "has_own_heat", heat->has_own_heat);
    heat->made_after = (uint32_t)codec_count(codec, "made_after", heat->made_after, materials);
    for (link_kind kind = 0; kind < LINKS; kind++) {
        heat->links[kind] = (uint32_t)codec_count(codec, names[kind], heat->links[kind], materials);
    }
}

static const param link_params[] = {
    MATERIAL_PARAM("melts_into", 0, 0), MATERIAL_PARAM("freezes_into", 0, 0),
    MATERIAL_PARAM("boils_into", 0, 0), MATERIAL_PARAM("condenses_into", 0, 0),
    MATERIAL_PARAM("burns_into", 0, 0)};

const material_hooks heat_material_hooks = {
    .row_glsl = "Thermal heat;",
    .row_size = sizeof(thermal_row),
    .fill_row = thermal_fill_row,
    .check_values = thermal_check,
    .add_columns = add_columns,
    .use = use,
    .links = {"", link_params, COUNT_OF(link_params)},
    .added = added,
    .created = created,
    .assigned = assigned,
    .expect_temperatures = material_bring_phases,
    .renumber = renumber,
    .derive = phases_derive,
    .report = links_report,
    .serialize = serialize,
};
