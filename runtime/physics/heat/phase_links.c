#include "physics/heat/phase_links.h"

#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "constitutive/material_set.h"
#include "constitutive/presets.h"
#include "constitutive/soften.h"
#include "scene/materials/material_object.h"
#include "scene/materials/stiffness.h"

const param link_params[] = {
    [LINK_MELT] = MATERIAL_PARAM("melts_into", 0, 0),
    [LINK_FREEZE] = MATERIAL_PARAM("freezes_into", 0, 0),
    [LINK_BOIL] = MATERIAL_PARAM("boils_into", 0, 0),
    [LINK_CONDENSE] = MATERIAL_PARAM("condenses_into", 0, 0),
    [LINK_BURN] = MATERIAL_PARAM("burns_into", 0, 0),
};

/* A default vapour is far denser than a real one, since its particles cannot spread so far. */
static const struct link {
    const char *needs;                   /* the owner that it is for, in a message */
    const char *prefix, *suffix, *model; /* of the default product */
    double density, color;               /* that product's, over its owner's */
} links[LINKS] = {
    [LINK_MELT] = {"a solid with a melting_point", "molten ", "", "fluid", 1, 0.85},
    [LINK_FREEZE] = {"a liquid with a melting_point", "frozen ", "", "neo_hookean", 1, 1},
    [LINK_BOIL] = {"a liquid with a boiling_point", "", " vapour", "gas", 1.0 / 8, 1},
    [LINK_CONDENSE] = {"a gas with a boiling_point", "liquid ", "", "fluid", 8, 1},
    [LINK_BURN] = {"a material with a heat_of_combustion", "", " ash", "dust", 1, 0.25},
    [LINK_BLAST] = {NULL, "", " blast", "blast", 1, 1},
};

static const double VAPOUR_PRESSURE = 1e4; /* in Pa */

static bool is_melting(link_kind kind) {
    return kind == LINK_MELT || kind == LINK_FREEZE;
}

/* A solid that melts does not boil: it hands its boiling point on to its melt. */
static bool calls_for(const material *owner, link_kind kind) {
    const thermal *heat = thermal_of(owner);
    const model *model = owner->model;
    bool melts = is_set(heat->melting_point) && !model->is_liquid;
    const bool wanted[LINKS] = {
        [LINK_MELT] = melts,
        [LINK_FREEZE] = is_set(heat->melting_point) && model->is_liquid,
        [LINK_BOIL] = is_set(heat->boiling_point) && !model->is_gas && !melts,
        [LINK_CONDENSE] = is_set(heat->boiling_point) && model->is_gas,
        [LINK_BURN] = is_set(heat->heat_of_combustion),
        [LINK_BLAST] = is_set(heat->explosive_energy),
    };
    return wanted[kind];
}

material *link_target(const material *owner, link_kind kind) {
    material *target = material_with_id(owner->world, thermal_of(owner)->links[kind]);
    return target && calls_for(owner, kind) ? target : NULL;
}

phase_change link_change(const material *owner, link_kind kind) {
    const thermal *heat = thermal_of(owner);
    return (phase_change){link_target(owner, kind),
                          is_melting(kind) ? heat->melting_point : heat->boiling_point,
                          value_or(is_melting(kind) ? heat->latent_heat : heat->boiling_heat, 0)};
}

void links_report(const material *owner, report *report) {
    for (link_kind kind = 0; kind < COUNT_OF(link_params); kind++) {
        const material *to = link_target(owner, kind);
        report_add(report, link_params[kind].name, to ? MPMRT_TEXT(to->name) : (mpmrt_value){0});
    }
}

/* ---- Named materials ------------------------------------------------------------------------- */

void leave_unclaimed(material *material) {
    material->is_unclaimed = true;
    names_enter(material);
}

// NOLINTNEXTLINE(misc-no-recursion): a preset that exists already is not made again
mpmrt_status link_find_material(world *world, mpmrt_value given, material **found) {
    if (given.kind == MPMRT_KIND_HANDLE) {
        return registry_find(&world->host->registry, given.handle, &material_class, world,
                             (void **)found);
    }
    *found = names_find(world, given.text).newest;
    if (*found) {
        return MPMRT_OK;
    }
    if (preset_named(given.text)) {
        TRY(material_append(world, MPMRT_ENTRIES({"preset", given}), found));
        leave_unclaimed(*found);
        return MPMRT_OK;
    }
    spelling spelling = spelling_begin(given.text);
    for (size_t i = world->materials.count; i-- > 0;) {
        spelling_offer(&spelling, ((const material *)world->materials.items[i])->name);
    }
    for (const preset *preset = presets; preset < presets + preset_count; preset++) {
        spelling_offer(&spelling, preset->name);
    }
    spelling_explain(&spelling, world->errors, "material or preset");
    return MPMRT_ERROR_ARGUMENT;
}

/* ---- Default products ------------------------------------------------------------------------ */

/* Ignores a parameter that the model lacks. */
static void set_model_param(material *material, const char *name, double value) {
    const param *param = param_named(model_table(material->model), name);
    if (param) {
        *(double *)((char *)&material->state.values + param->offset) = value;
    }
}

static void copy_values(const material *owner, link_kind kind, material *product) {
    const thermal *from = thermal_of(owner);
    thermal *heat = thermal_of(product);
    heat->conductivity = from->conductivity;
    heat->heat_capacity = from->heat_capacity;
    if (kind == LINK_MELT) {
        heat->boiling_point = from->boiling_point;
        heat->boiling_heat = from->boiling_heat;
    } else if (kind == LINK_BOIL) { /* so that the vapour is at rest at the boiling point */
        set_model_param(product, "rest_pressure",
                        VAPOUR_PRESSURE * ROOM_KELVIN / from->boiling_point);
    } else if (kind == LINK_BLAST) {
        set_model_param(product, "energy", from->explosive_energy);
    }
}

static void set_default_values(const material *owner, link_kind kind, material *made) {
    const material_values *from = &owner->state.values;
    material_values *to = &made->state.values;
    to->color = vector_scale(from->color, links[kind].color);
    to->density = from->density * links[kind].density;
    to->opacity = kind == LINK_MELT ? 1 : NAN;
    thermal_of(made)->buoyancy = kind == LINK_BURN ? 2 : NAN;
    set_model_param(made, "viscosity", kind == LINK_MELT ? 0.1 : 0);
    set_model_param(made, "youngs_modulus", 1000 * from->density);
    set_model_param(made, "ambient_pressure", VAPOUR_PRESSURE);
    material_guess_stiffness(made);
}

/* Dust melts into dust, since it serves for studies of heat in which nothing should flow. */
static mpmrt_status make_product(const material *owner, link_kind kind, material **made) {
    const struct link *link = &links[kind];
    bool stays_dust = kind == LINK_MELT && strcmp(owner->model->name, "dust") == 0;
    char name[256];
    snprintf(name, sizeof name, "%s%.200s%s", link->prefix, owner->name, link->suffix);
    const mpmrt_entry *settings =
        MPMRT_ENTRIES({"model", MPMRT_TEXT(stays_dust ? "dust" : link->model)},
                      {"name", MPMRT_TEXT(name)}, {"soften", MPMRT_BOOLEAN(false)});
    mpmrt_status status = material_append(owner->world, settings, made);
    if (status) {
        errors_append(owner->world->errors, ", for %s", name);
        return status;
    }
    thermal_of(*made)->product_of = owner->index + 1;
    set_default_values(owner, kind, *made);
    return MPMRT_OK;
}

static bool is_product_of(const material *product, const material *owner) {
    return product && thermal_of(product)->product_of == owner->index + 1;
}

// NOLINTNEXTLINE(misc-no-recursion): only a melt has default products of its own
void links_copy_values(const material *owner) {
    for (link_kind kind = 0; kind < LINKS; kind++) {
        material *product = link_target(owner, kind);
        if (is_product_of(product, owner)) {
            copy_values(owner, kind, product);
            links_copy_values(product);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it goes on only from a material that it has switched
static void soften_like(const material *owner, material *product) {
    bool is_on = owner->state.softening.is_on;
    if (product->state.softening.is_on != is_on) {
        material_switch_softening(product, is_on);
        links_copy_softening(product);
        if (product->state.used) {
            world_touch(owner->world);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): see soften_like
void links_copy_softening(const material *owner) {
    for (link_kind kind = 0; kind < LINKS; kind++) {
        material *product = link_target(owner, kind);
        if (product && (product->is_unclaimed || is_product_of(product, owner))) {
            soften_like(owner, product);
        }
    }
    for (int way = WARMER; way >= COLDER; way--) {
        material *next = phase_of(owner)->changes[way].to;
        if (next && is_unclaimed_phase(next)) {
            soften_like(owner, next);
        }
    }
}

/* ---- Linking --------------------------------------------------------------------------------- */

// NOLINTNEXTLINE(misc-no-recursion): see link_find_material
static mpmrt_status set_link(material *owner, link_kind kind, const mpmrt_entry *settings) {
    world *world = owner->world;
    size_t count = world->materials.count;
    const char *key = kind < COUNT_OF(link_params) ? link_params[kind].name : NULL;
    mpmrt_value given = key ? entries_find(settings, key) : (mpmrt_value){0};
    material *target = NULL;
    if (given.kind && !calls_for(owner, kind)) {
        return REFUSE(world->errors, "%s is for %s", key, links[kind].needs);
    }
    if (!given.kind && (thermal_of(owner)->links[kind] || !calls_for(owner, kind))) {
        return MPMRT_OK;
    }
    TRY(given.kind ? link_find_material(world, given, &target)
                   : make_product(owner, kind, &target));
    if (target == owner) {
        return REFUSE(world->errors, "%s must be another material than %s", key, owner->name);
    }
    if (target->index >= count) { /* it was made for this link */
        soften_like(owner, target);
    }
    thermal_of(owner)->links[kind] = target->index + 1;
    return MPMRT_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): only a melt has default products of its own
mpmrt_status links_resolve(material *owner, const mpmrt_entry *settings) {
    const thermal *heat = thermal_of(owner);
    if (owner->model->is_gas && is_set(heat->melting_point)) {
        return REFUSE(owner->world->errors, "a gas has no melting_point; it has a boiling_point");
    }
    for (link_kind kind = 0; kind < LINKS; kind++) {
        TRY(set_link(owner, kind, settings));
    }
    material *melt = link_target(owner, LINK_MELT);
    if (melt && is_set(heat->boiling_point) && !is_product_of(melt, owner)) {
        return REFUSE(owner->world->errors, "%s melts into %s, so give the boiling_point to that",
                      owner->name, melt->name);
    }
    links_copy_values(owner);
    return is_product_of(melt, owner) ? links_resolve(melt, NULL) : MPMRT_OK;
}

void link_override(material *made, material_recipe *recipe, link_kind kind, uint32_t id) {
    thermal_of(made)->links[kind] = id;
    for (size_t i = 0; i < recipe->preset_count; i++) {
        if (strcmp(recipe->entries[i].key, link_params[kind].name) == 0) {
            recipe->entries[i].value = (mpmrt_value){0};
        }
    }
}

/* ---- Preset phases --------------------------------------------------------------------------- */

static void note_preset_phase(material *material, const preset *other, const char *key) {
    mpmrt_entry entries[PRESET_ENTRIES + 1] = {0};
    preset_entries(other, entries);
    for (link_kind kind = 0; kind < PHASE_LINKS; kind++) {
        if (strcmp(link_params[kind].name, key) == 0) {
            const char *point = is_melting(kind) ? "melting_point" : "boiling_point";
            phase_of(material)->presets[!link_is_rising(kind)] =
                (preset_phase){other, kind, entries_find(entries, point).number};
        }
    }
}

void find_preset_phases(material *material) {
    const preset *preset = material->preset;
    memset(phase_of(material)->presets, 0, sizeof phase_of(material)->presets);
    for (const struct preset *other = presets; preset && other < presets + preset_count; other++) {
        for (int i = 0; other->values[i].key; i++) {
            if (other->values[i].link && strcmp(other->values[i].link, preset->name) == 0) {
                note_preset_phase(material, other, other->values[i].key);
            }
        }
    }
}

const preset_phase *missing_phase(const material *material, bool is_warmer) {
    const phase *phase = phase_of(material);
    const preset_phase *other = &phase->presets[is_warmer];
    const phase_change *opposite = &phase->changes[!is_warmer];
    bool overlaps = opposite->to && is_beyond(opposite->temperature, other->temperature, is_warmer);
    return other->preset && !phase->changes[is_warmer].to && !overlaps ? other : NULL;
}
