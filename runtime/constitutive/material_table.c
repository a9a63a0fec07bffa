#include "constitutive/material_table.h"

#include <float.h>
#include <string.h>

#include "constitutive/liquids.h"
#include "constitutive/solids.h"
#include "physics/fracture/fracture.h"
#include "physics/heat/preset_phases.h"
#include "physics/heat/thermal.h"

/* As in constitutive/model.glsl. */
typedef struct thermal_row {
    float conductivity, capacity, base;
    float expansion, plastic_heating, buoyancy;
    float softens_from, softens_to, log_stiffness, log_viscosity;
    float warmer_above, colder_below;
    float lacks_above, lacks_below;
    uint32_t warmer, colder, spent;
    float ignition_temperature, trigger_pressure, burn_rate, fuel_heat, smoke;
    uint32_t is_explosive, is_blast;
} thermal_row;

typedef struct toughness_row {
    float energy, stress, fibre_strength;
} toughness_row;

typedef struct magnetic_row {
    float susceptibility, saturation, remanence;
    float along[3];
} magnetic_row;

typedef struct material_row {
    uint32_t model, color;
    float density, max_speed, surface_tension, interfacial_tension;
    float params[MAX_MODEL_PARAMS];
    thermal_row heat;
    toughness_row toughness;
    magnetic_row magnetic;
    float grain_size;
    uint32_t is_guest;
    float averaged, bulk_share;
    uint32_t is_continuous, splits;
} material_row;

/* A limit that is not set is the greatest float. */
static float word_of(double value) {
    return isnan(value) ? FLT_MAX : (float)value;
}

static uint32_t index_or_own(const material *other, const material *own) {
    return (other ? other : own)->index;
}

/* An explosive with nothing to light its fuse is lit from the start, if it has one. */
static void fill_reactions(const material *material, thermal_row *row) {
    const thermal *heat = &material->state.values.heat;
    bool is_timed = is_set(heat->fuse_time) && !is_set(heat->ignition_temperature) &&
                    !is_set(heat->trigger_pressure);
    row->spent = index_or_own(material->phase.spent, material);
    row->ignition_temperature = is_timed ? 0 : word_of(heat->ignition_temperature);
    row->trigger_pressure = word_of(heat->trigger_pressure);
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

static thermal_row thermal_row_of(const material *material) {
    const thermal *heat = &material->state.values.heat;
    const phase *phase = &material->phase;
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
    return row;
}

static toughness_row toughness_row_of(const material *material) {
    const toughness *toughness = &material->state.values.toughness;
    double fibre_strength = grain_of(material->model) ? value_or(toughness->fibre_strength, 10) : 1;
    return (toughness_row){(float)value_or(toughness->fracture_energy, 0),
                           word_of(toughness->fracture_stress), (float)fibre_strength};
}

static magnetic_row magnetic_row_of(const magnetic *magnetic) {
    const double *along = magnetic->magnetised_along.at;
    return (magnetic_row){(float)value_or(magnetic->susceptibility, 0),
                          (float)value_or(magnetic->saturation, 1e30),
                          (float)value_or(magnetic->remanence, 0),
                          {(float)along[0], (float)along[1], (float)along[2]}};
}

static material_row row_of(const material *material) {
    const model *model = material->model;
    const material_values *values = &material->state.values;
    material_row row = {model->number,
                        0,
                        (float)values->density,
                        word_of(values->max_speed),
                        (float)surface_tension_of(material),
                        (float)interfacial_tension_of(material)};
    double opacity = model->keeps_only_volume ? 0.06 : 1;
    row.color = (uint32_t)lround(255 * (isnan(values->opacity) ? opacity : values->opacity)) << 24;
    for (int i = 0; i < 3; i++) {
        row.color |= (uint32_t)lround(255 * values->color.at[i]) << (8 * i);
    }
    for (int i = 0, word = 0; i < model->own_count; i++) {
        for (int k = 0; k < words_of(model_own_param(model, i)); k++) {
            row.params[word++] = word_of(values->own[i].at[k]);
        }
    }
    row.grain_size = (float)value_or(values->grain_size, 0);
    row.is_guest = material->state.is_guest;
    row.averaged = (float)averaged_share(material);
    row.bulk_share = (float)material->moduli.bulk;
    row.is_continuous = is_continuous(material);
    row.splits = may_split(material);
    row.magnetic = magnetic_row_of(&values->magnetic);
    row.heat = thermal_row_of(material);
    row.toughness = toughness_row_of(material);
    return row;
}

void material_mark_stale(material *material) {
    world *world = material->world;
    if (world->table_is_current && !material->is_stale) {
        material->is_stale = true;
        material->next_stale = world->first_stale;
        world->first_stale = material;
    }
}

static void upload(material *material) {
    material_row row = row_of(material);
    buffer_write(&material->world->material_table, material->index * sizeof row, sizeof row, &row);
    material->is_stale = false;
}

mpmrt_status materials_upload(world *world) {
    size_t size = world->materials.count * sizeof(material_row);
    if (world->table_is_current && size <= world->material_table.size) {
        for (material *each = world->first_stale; each; each = each->next_stale) {
            upload(each);
        }
    } else {
        world->table_is_current = false;
        TRY(buffer_reserve_ahead(&world->material_table, size));
        for (size_t i = 0; i < world->materials.count; i++) {
            upload(world->materials.items[i]);
        }
    }
    world->first_stale = NULL;
    world->table_is_current = true;
    return MPMRT_OK;
}

mpmrt_status material_upload_row(const material *material, buffer *table) {
    material_row row = row_of(material);
    TRY(buffer_allocate(table, sizeof row));
    buffer_write(table, 0, sizeof row, &row);
    return MPMRT_OK;
}

void materials_set_only_row(const world *world, kernel *kernel) {
    const material *only = only_material(world);
    if (only) {
        material_row row = row_of(only);
        double params[MAX_MODEL_PARAMS];
        for (int i = 0; i < MAX_MODEL_PARAMS; i++) {
            params[i] = row.params[i];
        }
        kernel_set(kernel, "only_row.density", row.density);
        kernel_set_all(kernel, "only_row.params", params);
    }
}
