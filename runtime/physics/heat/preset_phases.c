#include "physics/heat/preset_phases.h"

#include "base/array.h"
#include "constitutive/material_order.h"
#include "constitutive/presets.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/phases.h"

static mpmrt_status append_phase(const material *owner, const preset_phase *other) {
    material_recipe recipe;
    material *made = NULL;
    const mpmrt_entry *settings =
        MPMRT_ENTRIES({"preset", MPMRT_TEXT(other->preset->name)},
                      {"soften", MPMRT_BOOLEAN(owner->state.softening.is_on)});
    mpmrt_status status = material_begin(owner->world, settings, &recipe, &made);
    if (!status) {
        made->is_preset_phase = true;
        leave_unclaimed(made);
        link_override(made, &recipe, other->link, owner->index + 1);
    }
    return material_finish(status, made, &recipe);
}

/* The first update links the owner to any of its preset phases that have outlived a restore. */
static mpmrt_status add_phases_of(material *owner) {
    world *world = owner->world;
    size_t count = world->materials.count;
    bool had_phases = thermal_of(owner)->has_preset_phases;
    thermal_of(owner)->has_preset_phases = true;
    mpmrt_status status = phases_update_family(owner, count);
    for (int is_warmer = 0; is_warmer < 2 && !status; is_warmer++) {
        const preset_phase *other = missing_phase(owner, is_warmer);
        status = other ? append_phase(owner, other) : MPMRT_OK;
    }
    status = status ? status : phases_update_family(owner, count);
    if (status) {
        thermal_of(owner)->has_preset_phases = had_phases;
        materials_truncate(world, count);
    }
    world_touch(world);
    return status;
}

mpmrt_status preset_phases_add(world *world) {
    if (world->settings.solver == SOLVER_MPM && heat_is_on(world)) {
        FOR_EACH(material, each, &world->materials) {
            if (each->state.used && (missing_phase(each, COLDER) || missing_phase(each, WARMER))) {
                TRY(add_phases_of(each));
            }
        }
    }
    return MPMRT_OK;
}

/* Of all that `first` can become, finds a material that lacks a phase for these temperatures. */
static material *find_lacking(material *first, const double range[2]) {
    for (material *each = material_reach(first); each; each = each->next_reached) {
        for (int is_warmer = 0; is_warmer < 2; is_warmer++) {
            const preset_phase *other = missing_phase(each, is_warmer);
            if (other && is_beyond(range[is_warmer], other->temperature, is_warmer)) {
                return each;
            }
        }
    }
    return NULL;
}

mpmrt_status preset_phases_expect(world *world, material *first, const mpmrt_array *temperatures) {
    if (!first || world->settings.solver != SOLVER_MPM) {
        return preset_phases_add(world);
    }
    double range[2] = {INFINITY, 0};
    for (size_t row = 0; row < temperatures->count; row++) {
        range[0] = fmin(range[0], array_get(temperatures, row, 0));
        range[1] = fmax(range[1], array_get(temperatures, row, 0));
    }
    material *lacking = NULL;
    for (size_t left = world->materials.count; left > 0 && (lacking = find_lacking(first, range));
         left--) {
        TRY(add_phases_of(lacking));
    }
    return MPMRT_OK;
}

void preset_phases_warn(material *material, bool is_warmer) {
    const world *world = material->world;
    const preset_phase *other = &phase_of(material)->presets[is_warmer];
    if (!phase_of(material)->has_warned_of_solver) {
        warn(world->errors,
             "at t = %.9g s, some %s is %s %g K and stays liquid: turning it into %s needs the "
             "solver 'mpm', and not '%s'",
             world->time, material->name, is_warmer ? "above" : "below", other->temperature,
             other->preset->name, solver_names[world->settings.solver]);
    }
    phase_of(material)->has_warned_of_solver = true;
}
