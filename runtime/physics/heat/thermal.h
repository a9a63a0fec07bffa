/* What heat adds to a material: its thermal parameters, and the materials that it can become. */
#pragma once

#include "constitutive/material.h"

/* A link names the material that another becomes. Those before PHASE_LINKS work both ways. */
typedef enum link_kind {
    LINK_MELT,
    LINK_FREEZE,
    LINK_BOIL,
    LINK_CONDENSE,
    PHASE_LINKS,
    LINK_BURN = PHASE_LINKS,
    LINK_BLAST,
    LINKS
} link_kind;

/* The part of a material's values that is heat's. A checkpoint has all of it. */
typedef struct thermal {
    double conductivity, heat_capacity;
    double thermal_expansion, plastic_heating, buoyancy;
    double softens_from, softens_to, hot_stiffness, hot_viscosity;
    double melting_point, latent_heat, boiling_point, boiling_heat;
    double ignition_temperature, heat_of_combustion, fuel, burn_rate, smoke_yield;
    double explosive_energy, trigger_pressure, fuse_time;

    uint32_t links[LINKS];  /* material ids, or 0 */
    uint32_t product_of;    /* the id of the material whose default product this is, or 0 */
    bool has_own_heat;      /* the script has given it thermal values */
    bool has_preset_phases; /* see physics/heat/preset_phases.h */
} thermal;

/* The directions of a change, which are the values of `is_warmer`. */
enum { COLDER, WARMER };

typedef struct phase_change {
    material *to; /* NULL if there is no change */
    double temperature, latent_heat;
} phase_change;

/* A preset with a link to the material's preset, as ice has to water. */
typedef struct preset_phase {
    const struct preset *preset; /* NULL if there is none */
    link_kind link;
    double temperature;
} preset_phase;

/* What physics/heat/phases.c derives for a material. */
typedef struct phase {
    phase_change changes[2]; /* by direction */
    preset_phase presets[2];
    material *spent;      /* what is left when it has burnt or exploded, or NULL */
    double base_enthalpy; /* at 0 K, in J/kg */

    material *family_parent, *next_in_family; /* a union-find, and a ring: see phases.c */
    material *enthalpy_parent;                /* scratch for enthalpy.c */
    double enthalpy_offset;                   /* the base enthalpy less that parent's */
    bool has_warned_of_latent_heat, has_warned_of_solver;
} phase;

/* What a material needs of the shaders, which are compiled without the rest. */
enum heat_feature { HEAT_CHANGES = 1, HEAT_SOFTENS = 2, HEAT_LIFTS = 4, HEAT_EXPLODES = 8 };

extern const extension thermal_extension, phase_extension;

static inline thermal *thermal_of(const material *material) {
    return material_extension(material, &thermal_extension);
}

static inline phase *phase_of(const material *material) {
    return material_extension(material, &phase_extension);
}

/* NULL for the id 0. */
static inline material *material_with_id(const world *world, uint32_t id) {
    return id ? world->materials.items[id - 1] : NULL;
}

static inline bool is_beyond(double temperature, double limit, bool is_warmer) {
    return is_warmer ? temperature > limit : temperature < limit;
}

/* Refuses thermal values that do not go together. */
mpmrt_status thermal_check(const model *model, const material_values *values, errors *errors);

/* Whether two sets of values differ in anything to do with heat. */
bool thermal_differs(const model *model, const material_values *a, const material_values *b);

/* The heat_feature bits of a material, and of all those in a list that are in use. */
unsigned heat_features(const material *material);
unsigned heat_features_in_use(const list *materials);
