#include "physics/heat/thermal_row.h"

#include <string.h>

#include "constitutive/material_table.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/shared.h"

static uint32_t index_or_own(const material *other, const material *own) {
    return (other ? other : own)->index;
}

/* An explosive with nothing to light its fuse is lit from the start, if it has one. */
static void fill_reactions(const material *material, thermal_row *row) {
    const thermal *heat = thermal_of(material);
    bool is_timed = is_set(heat->fuse_time) && !is_set(heat->ignition_temperature) &&
                    !is_set(heat->trigger_pressure);
    row->spent = index_or_own(phase_of(material)->spent, material);
    row->ignition_temperature = is_timed ? 0 : limit_for_gpu(heat->ignition_temperature);
    row->trigger_pressure = limit_for_gpu(heat->trigger_pressure);
    row->burn_rate = (float)(is_explosive(heat) ? 1 / fmax(heat->fuse_time, 1e-20)
                                                : value_or(heat->burn_rate, 1));
    row->fuel_heat = (float)(value_or(heat->fuel, 1) * value_or(heat->heat_of_combustion, 0));
    row->smoke = row->fuel_heat > 0
                     ? (float)(value_or(heat->fuel, 1) * value_or(heat->smoke_yield, 0.01))
                     : 0;
    row->is_explosive = is_explosive(heat);
    row->is_blast = strcmp(material->model->name, "blast") == 0;
}

/* Under mpm, a phase that is lacking is about to be brought. */
static float limit_of(const material *material, bool is_warmer) {
    const other_phase *other = lacking_phase(material, is_warmer);
    return other && material->world->settings.solver != SOLVER_MPM ? (float)other->temperature
           : is_warmer                                             ? FLT_MAX
                                                                   : 0;
}

void thermal_fill_row(const material *material, void *filled) {
    const thermal *heat = thermal_of(material);
    const phase *phase = phase_of(material);
    thermal_row row = {
        .conductivity = (float)heat->conductivity,
        .capacity = (float)heat->heat_capacity,
        .base = (float)phase->base,
        .expansion = (float)value_or(heat->thermal_expansion, 0),
        .plastic_heating = (float)value_or(heat->plastic_heating, 0.9),
        .buoyancy = (float)value_or(heat->buoyancy, 0),
        .softens_from = (float)value_or(heat->softens_from, 0),
        .softens_to = (float)value_or(heat->softens_to, 1),
        .log_stiffness = (float)log(value_or(heat->hot_stiffness, 1)),
        .log_viscosity = (float)log(value_or(heat->hot_viscosity, 1)),
        .warmer_above = phase->warmer.to ? (float)phase->warmer.temperature : FLT_MAX,
        .colder_below = phase->colder.to ? (float)phase->colder.temperature : 0,
        .lacks_above = limit_of(material, true),
        .lacks_below = limit_of(material, false),
        .warmer = index_or_own(phase->warmer.to, material),
        .colder = index_or_own(phase->colder.to, material),
    };
    fill_reactions(material, &row);
    *(thermal_row *)filled = row;
}
