#include "physics/heat/phase_links.h"

#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "constitutive/material_set.h"
#include "constitutive/presets.h"
#include "constitutive/soften.h"
#include "scene/materials/material_object.h"
#include "scene/materials/stiffness.h"

static const struct link {
    const char *key;
    const char *needs;                   /* for the message */
    const char *prefix, *suffix, *model; /* of a companion that is made after the material */
} links[LINKS] = {
    [LINK_MELT] = {"melts_into", "a solid with a melting_point", "molten ", "", "fluid"},
    [LINK_FREEZE] = {"freezes_into", "a liquid with a melting_point", "frozen ", "", "neo_hookean"},
    [LINK_BOIL] = {"boils_into", "a liquid with a boiling_point", "", " vapour", "gas"},
    [LINK_CONDENSE] = {"condenses_into", "a gas with a boiling_point", "liquid ", "", "fluid"},
    [LINK_BURN] = {"burns_into", "a material with a heat_of_combustion", "", " ash", "dust"},
    [LINK_BLAST] = {NULL, NULL, "", " blast", "blast"},
};

/* A vapour's particles cannot spread as far as real ones would. */
static const double VAPOUR_EXPANSION = 8, VAPOUR_PRESSURE = 1e4;

const char *link_key(link_kind kind) {
    return links[kind].key;
}

/* A solid that melts hands its boiling point on to its melt. */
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

static material *linked(const material *owner, link_kind kind) {
    uint32_t id = thermal_of(owner)->links[kind];
    return id && calls_for(owner, kind) ? owner->world->materials.items[id - 1] : NULL;
}

bool link_transition(const material *owner, link_kind kind, transition *found) {
    const thermal *heat = thermal_of(owner);
    const material *other = linked(owner, kind);
    bool is_melting = link_is_melting(kind);
    *found = (transition){owner->index, other ? other->index : 0, link_is_rising(kind),
                          is_melting ? heat->melting_point : heat->boiling_point,
                          value_or(is_melting ? heat->latent_heat : heat->boiling_heat, 0)};
    return other;
}

material *link_spent(const material *owner) {
    material *ash = linked(owner, LINK_BURN);
    return ash ? ash : linked(owner, LINK_BLAST);
}

void links_report(const material *owner, report *report) {
    for (link_kind kind = 0; links[kind].key; kind++) {
        const material *other = linked(owner, kind);
        report_add(report, links[kind].key, other ? MPMRT_TEXT(other->name) : (mpmrt_value){0});
    }
}

/* ---- By name --------------------------------------------------------------------------------- */

// NOLINTNEXTLINE(misc-no-recursion): a preset's links end, since one that exists is not made again
mpmrt_status companion_named(world *world, mpmrt_value given, material **found) {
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

/* ---- After the material ---------------------------------------------------------------------- */

static void set_own(material *material, const char *name, double value) {
    const param *param = param_named(model_table(material->model), name);
    if (param) {
        *(double *)((char *)&material->state.values + param->offset) = value;
    }
}

static void follow(const material *owner, link_kind kind, material *companion) {
    const thermal *from = thermal_of(owner);
    thermal *heat = thermal_of(companion);
    heat->conductivity = from->conductivity;
    heat->heat_capacity = from->heat_capacity;
    if (kind == LINK_MELT) {
        heat->boiling_point = from->boiling_point;
        heat->boiling_heat = from->boiling_heat;
    } else if (kind == LINK_BOIL) { /* it is at rest where it boils */
        set_own(companion, "rest_pressure", VAPOUR_PRESSURE * ROOM_KELVIN / from->boiling_point);
    } else if (kind == LINK_BLAST) {
        set_own(companion, "energy", from->explosive_energy);
    }
}

static void set_first_values(const material *owner, link_kind kind, material *made) {
    const material_values *from = &owner->state.values;
    material_values *to = &made->state.values;
    double shade = kind == LINK_BURN ? 0.25 : kind == LINK_MELT ? 0.85 : 1;
    to->color = vector_scale(from->color, shade);
    to->density = from->density * (kind == LINK_BOIL       ? 1 / VAPOUR_EXPANSION
                                   : kind == LINK_CONDENSE ? VAPOUR_EXPANSION
                                                           : 1);
    to->opacity = kind == LINK_MELT ? 1 : NAN;
    thermal_of(made)->buoyancy = kind == LINK_BURN ? 2 : NAN;
    set_own(made, "viscosity", kind == LINK_MELT ? 0.1 : 0);
    set_own(made, "youngs_modulus", 1000 * from->density);
    set_own(made, "ambient_pressure", VAPOUR_PRESSURE);
    material_guess_stiffness(made);
}

/* Dust is for studies, in which its phases had better stay in place too. */
static mpmrt_status make_after(const material *owner, link_kind kind, material **made) {
    const struct link *link = &links[kind];
    bool stays_dust = kind == LINK_MELT && strcmp(owner->model->name, "dust") == 0;
    char name[256];
    snprintf(name, sizeof name, "%s%.200s%s", link->prefix, owner->name, link->suffix);
    errors *errors = owner->world->errors;
    mpmrt_status status =
        material_append(owner->world,
                        MPMRT_ENTRIES({"model", MPMRT_TEXT(stays_dust ? "dust" : link->model)},
                                      {"name", MPMRT_TEXT(name)}, {"soften", MPMRT_BOOLEAN(false)}),
                        made);
    if (status) {
        errors_append(errors, ", for %s", name);
        return status;
    }
    thermal_of((*made))->made_after = owner->index + 1;
    set_first_values(owner, kind, *made);
    return MPMRT_OK;
}

static bool is_made_after(const material *companion, const material *owner) {
    return companion && thermal_of(companion)->made_after == owner->index + 1;
}

// NOLINTNEXTLINE(misc-no-recursion): only a melt has companions of its own
void phase_links_follow(const material *owner) {
    for (link_kind kind = 0; kind < LINKS; kind++) {
        material *companion = linked(owner, kind);
        if (is_made_after(companion, owner)) {
            follow(owner, kind, companion);
            phase_links_follow(companion);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it goes on only from one that it has switched
static void soften_like(const material *owner, material *companion) {
    bool is_on = owner->state.softening.is_on;
    if (companion->state.softening.is_on != is_on) {
        material_switch_softening(companion, is_on);
        phase_links_soften(companion);
        if (companion->state.used) {
            world_touch(owner->world);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as above
void phase_links_soften(const material *owner) {
    for (link_kind kind = 0; kind < LINKS; kind++) {
        material *companion = linked(owner, kind);
        if (companion && (companion->is_unclaimed || is_made_after(companion, owner))) {
            soften_like(owner, companion);
        }
    }
    material *next[] = {phase_of(owner)->warmer.to, phase_of(owner)->colder.to};
    for (size_t i = 0; i < COUNT_OF(next); i++) {
        if (next[i] && is_stand_in(next[i])) {
            soften_like(owner, next[i]);
        }
    }
}

/* ---- Linking --------------------------------------------------------------------------------- */

// NOLINTNEXTLINE(misc-no-recursion): as above
static mpmrt_status set_link(material *owner, link_kind kind, mpmrt_value given) {
    world *world = owner->world;
    size_t count = world->materials.count;
    material *other = NULL;
    if (given.kind) {
        const param expected = MATERIAL_PARAM(links[kind].key, 0, 0);
        TRY(param_store(&expected, world->errors, given, &(int){0}, &given));
        if (!calls_for(owner, kind)) {
            return REFUSE(world->errors, "%s is for %s", links[kind].key, links[kind].needs);
        }
        TRY(companion_named(world, given, &other));
    } else if (calls_for(owner, kind) && !thermal_of(owner)->links[kind]) {
        TRY(make_after(owner, kind, &other));
    }
    if (other == owner) {
        return REFUSE(world->errors, "%s must be another material than %s", links[kind].key,
                      owner->name);
    }
    if (other && other->index >= count) {
        soften_like(owner, other);
    }
    thermal_of(owner)->links[kind] = other ? other->index + 1 : thermal_of(owner)->links[kind];
    return MPMRT_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
mpmrt_status phase_links_link(material *owner, const mpmrt_entry *settings) {
    const thermal *heat = thermal_of(owner);
    if (owner->model->is_gas && is_set(heat->melting_point)) {
        return REFUSE(owner->world->errors, "a gas has no melting_point; it has a boiling_point");
    }
    for (link_kind kind = 0; kind < LINKS; kind++) {
        const char *key = links[kind].key;
        TRY(set_link(owner, kind, key ? entries_find(settings, key) : (mpmrt_value){0}));
    }
    material *melt = linked(owner, LINK_MELT);
    if (melt && is_set(heat->boiling_point) && !is_made_after(melt, owner)) {
        return REFUSE(owner->world->errors, "%s melts into %s, so give the boiling_point to that",
                      owner->name, melt->name);
    }
    phase_links_follow(owner);
    return is_made_after(melt, owner) ? phase_links_link(melt, NULL) : MPMRT_OK;
}

/* ---- A preset's other phases ----------------------------------------------------------------- */

static void note_other_phase(material *material, const preset *other, const char *key) {
    mpmrt_entry entries[PRESET_ENTRIES + 1] = {0};
    preset_entries(other, entries);
    for (link_kind kind = 0; kind < PHASE_LINKS; kind++) {
        if (strcmp(link_key(kind), key) == 0) {
            const char *point = link_is_melting(kind) ? "melting_point" : "boiling_point";
            phase_of(material)->others[!link_is_rising(kind)] =
                (other_phase){other, kind, entries_find(entries, point).number};
        }
    }
}

void find_other_phases(material *material) {
    const preset *preset = material->preset;
    phase_of(material)->others[0] = phase_of(material)->others[1] = (other_phase){0};
    for (const struct preset *other = presets; preset && other < presets + preset_count; other++) {
        for (int i = 0; other->values[i].key; i++) {
            if (other->values[i].link && strcmp(other->values[i].link, preset->name) == 0) {
                note_other_phase(material, other, other->values[i].key);
            }
        }
    }
}

const other_phase *lacking_phase(const material *material, bool is_warmer) {
    const other_phase *other = &phase_of(material)->others[is_warmer];
    const phase *phase = phase_of(material);
    const phase_change *opposite = is_warmer ? &phase->colder : &phase->warmer;
    bool crosses = opposite->to && is_beyond(opposite->temperature, other->temperature, is_warmer);
    return other->preset && !(is_warmer ? phase->warmer : phase->colder).to && !crosses ? other
                                                                                        : NULL;
}

void fix_link(material *made, material_recipe *recipe, link_kind kind, uint32_t id) {
    thermal_of(made)->links[kind] = id;
    for (size_t i = 0; i < recipe->preset_count; i++) {
        if (strcmp(recipe->entries[i].key, link_key(kind)) == 0) {
            recipe->entries[i].value = (mpmrt_value){0};
        }
    }
}

void leave_unclaimed(material *material) {
    material->is_unclaimed = true;
    names_enter(material);
}
