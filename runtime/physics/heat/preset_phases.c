#include "physics/heat/preset_phases.h"

#include <string.h>

#include "base/array.h"
#include "constitutive/presets.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/phases.h"
#include "physics/heat/thermal.h"

static void note_other_phase(material *material, const preset *other, const char *key) {
    mpmrt_entry entries[PRESET_ENTRIES + 1] = {0};
    preset_entries(other, entries);
    for (link_kind kind = 0; kind < PHASE_LINKS; kind++) {
        if (strcmp(link_key(kind), key) == 0) {
            const char *point = link_is_melting(kind) ? "melting_point" : "boiling_point";
            material->other_phases[!link_is_rising(kind)] =
                (other_phase){other, kind, entries_find(entries, point).number};
        }
    }
}

void material_set_preset(material *material, const preset *preset) {
    material->preset = preset;
    material->other_phases[0] = material->other_phases[1] = (other_phase){0};
    for (const struct preset *other = presets; preset && other < presets + preset_count; other++) {
        for (int i = 0; other->values[i].key; i++) {
            if (other->values[i].link && strcmp(other->values[i].link, preset->name) == 0) {
                note_other_phase(material, other, other->values[i].key);
            }
        }
    }
}

static bool is_beyond(double temperature, double limit, bool is_warmer) {
    return is_warmer ? temperature > limit : temperature < limit;
}

const other_phase *lacking_phase(const material *material, bool is_warmer) {
    const other_phase *other = &material->other_phases[is_warmer];
    const phase *phase = &material->phase;
    const phase_change *opposite = is_warmer ? &phase->colder : &phase->warmer;
    bool crosses = opposite->to && is_beyond(opposite->temperature, other->temperature, is_warmer);
    return other->preset && !(is_warmer ? phase->warmer : phase->colder).to && !crosses ? other
                                                                                        : NULL;
}

static bool lacks_any(const material *material) {
    return lacking_phase(material, false) || lacking_phase(material, true);
}

/* A restore may have left it some that were brought before. */
static mpmrt_status bring_for(material *owner) {
    world *world = owner->world;
    size_t count = world->materials.count;
    bool had_brought = owner->state.has_brought;
    owner->state.has_brought = true;
    mpmrt_status status = phases_update_family(owner, count);
    for (int is_warmer = 0; is_warmer < 2 && !status; is_warmer++) {
        const other_phase *other = lacking_phase(owner, is_warmer);
        status = other ? material_append_phase(owner, other) : MPMRT_OK;
    }
    status = status ? status : phases_update_family(owner, count);
    if (status) {
        owner->state.has_brought = had_brought;
        materials_truncate(world, count);
    }
    world_touch(world);
    return status;
}

mpmrt_status presets_bring_phases(world *world) {
    bool may_change = world->settings.solver == SOLVER_MPM && heat_is_on(world);
    for (size_t i = 0; may_change && i < world->materials.count; i++) {
        material *each = world->materials.items[i];
        TRY(each->state.used && lacks_any(each) ? bring_for(each) : MPMRT_OK);
    }
    return MPMRT_OK;
}

/* The first that the material can become which lacks a phase for part of that range, or NULL. */
static material *find_wanting(material *first, const double range[2]) {
    for (material *each = phases_reach(first); each; each = each->next_reached) {
        for (int is_warmer = 0; is_warmer < 2; is_warmer++) {
            const other_phase *other = lacking_phase(each, is_warmer);
            if (other && is_beyond(range[is_warmer], other->temperature, is_warmer)) {
                return each;
            }
        }
    }
    return NULL;
}

mpmrt_status material_bring_phases(material *material, const mpmrt_array *temperatures) {
    double range[2] = {INFINITY, 0};
    for (size_t row = 0; row < temperatures->count; row++) {
        range[0] = fmin(range[0], array_get(temperatures, row, 0));
        range[1] = fmax(range[1], array_get(temperatures, row, 0));
    }
    const world *world = material->world;
    for (size_t left = world->materials.count; left > 0 && world->settings.solver == SOLVER_MPM;
         left--) {
        struct material *wanting = find_wanting(material, range);
        if (!wanting) {
            break;
        }
        TRY(bring_for(wanting));
    }
    return MPMRT_OK;
}

void material_warn_of_lacking_phase(material *material, bool is_warmer) {
    const world *world = material->world;
    const other_phase *other = &material->other_phases[is_warmer];
    if (!material->is_known_unchanged) {
        warn(world->errors,
             "at t = %.9g s, some %s is %s %g K and stays liquid: turning it into %s needs the "
             "solver 'mpm', and not '%s'",
             world->time, material->name, is_warmer ? "above" : "below", other->temperature,
             other->preset->name, solver_names[world->settings.solver]);
    }
    material->is_known_unchanged = true;
}
