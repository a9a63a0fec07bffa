#include "physics/heat/preset_phases.h"

#include <string.h>

#include "base/array.h"
#include "constitutive/material_order.h"
#include "constitutive/presets.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/phases.h"

static bool lacks_any(const material *material) {
    return lacking_phase(material, false) || lacking_phase(material, true);
}

static mpmrt_status append_phase(const material *owner, const other_phase *other) {
    material_recipe recipe;
    material *made = NULL;
    mpmrt_status status =
        material_begin(owner->world,
                       MPMRT_ENTRIES({"preset", MPMRT_TEXT(other->preset->name)},
                                     {"soften", MPMRT_BOOLEAN(owner->state.softening.is_on)}),
                       &recipe, &made);
    if (!status) {
        made->is_brought = true;
        leave_unclaimed(made);
        fix_link(made, &recipe, other->link, owner->index + 1);
    }
    return material_finish(status, made, &recipe);
}

/* A restore may have left it some that were brought before. */
static mpmrt_status bring_for(material *owner) {
    world *world = owner->world;
    size_t count = world->materials.count;
    bool had_brought = thermal_of(owner)->has_brought;
    thermal_of(owner)->has_brought = true;
    mpmrt_status status = phases_update_family(owner, count);
    for (int is_warmer = 0; is_warmer < 2 && !status; is_warmer++) {
        const other_phase *other = lacking_phase(owner, is_warmer);
        status = other ? append_phase(owner, other) : MPMRT_OK;
    }
    status = status ? status : phases_update_family(owner, count);
    if (status) {
        thermal_of(owner)->has_brought = had_brought;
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
    for (material *each = material_reach(first); each; each = each->next_reached) {
        for (int is_warmer = 0; is_warmer < 2; is_warmer++) {
            const other_phase *other = lacking_phase(each, is_warmer);
            if (other && is_beyond(range[is_warmer], other->temperature, is_warmer)) {
                return each;
            }
        }
    }
    return NULL;
}

mpmrt_status material_bring_phases(world *world, material *material,
                                   const mpmrt_array *temperatures) {
    if (!material) {
        return presets_bring_phases(world);
    }
    double range[2] = {INFINITY, 0};
    for (size_t row = 0; row < temperatures->count; row++) {
        range[0] = fmin(range[0], array_get(temperatures, row, 0));
        range[1] = fmax(range[1], array_get(temperatures, row, 0));
    }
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
    const other_phase *other = &phase_of(material)->others[is_warmer];
    if (!phase_of(material)->is_known_unchanged) {
        warn(world->errors,
             "at t = %.9g s, some %s is %s %g K and stays liquid: turning it into %s needs the "
             "solver 'mpm', and not '%s'",
             world->time, material->name, is_warmer ? "above" : "below", other->temperature,
             other->preset->name, solver_names[world->settings.solver]);
    }
    phase_of(material)->is_known_unchanged = true;
}
