/* What heat adds to a material: its thermal parameters, and the materials that it can become. */
#pragma once

#include "constitutive/material.h"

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

typedef struct thermal {
    double conductivity, heat_capacity;
    double thermal_expansion, plastic_heating, buoyancy;
    double softens_from, softens_to, hot_stiffness, hot_viscosity;
    double melting_point, latent_heat, boiling_point, boiling_heat;
    double ignition_temperature, heat_of_combustion, fuel, burn_rate, smoke_yield;
    double explosive_energy, trigger_pressure, fuse_time;

    uint32_t links[LINKS]; /* the ids of what it can become, or 0 */
    uint32_t made_after;   /* the id of the material that it was made for, or 0 */
    bool has_own_heat;     /* the script has given it thermal values */
    bool has_brought;      /* heat has called for its other phases: physics/heat/preset_phases.h */
} thermal;

typedef struct phase_change {
    struct material *to; /* NULL if there is none */
    double temperature, latent_heat;
} phase_change;

/* A preset that has a link to the material's own. */
typedef struct other_phase {
    const struct preset *preset; /* NULL if there is none */
    link_kind link;
    double temperature;
} other_phase;

/* What physics/heat/phases.h works out for a material. */
typedef struct phase {
    phase_change warmer, colder;
    struct material *spent; /* what is left when it has burnt or exploded */
    double base;            /* its heat at 0 K, in J/kg */
    struct material
        *parent; /* while physics/heat/enthalpy.c works that out: the one that it counts from */
    double lead; /* its base less that one's */

    other_phase others[2]; /* the colder and the warmer */

    /* Its family is all that links and transitions join it to, either way. */
    struct material *elder; /* leads to the head of the family, whose own is NULL */
    struct material *kin;   /* the next in the ring of its family */

    bool is_known_unsound, is_known_unchanged; /* the user has been warned */
} phase;

extern const extension thermal_extension, phase_extension;

static inline thermal *thermal_of(const material *material) {
    return material_extension(material, &thermal_extension);
}

static inline phase *phase_of(const material *material) {
    return material_extension(material, &phase_extension);
}

static inline bool is_changeable(const material *material) {
    const phase *phase = phase_of(material);
    return phase->warmer.to || phase->colder.to || phase->spent;
}

static inline bool is_explosive(const thermal *heat) {
    return is_set(heat->explosive_energy);
}

static inline bool softens(const thermal *heat) {
    return is_set(heat->softens_from);
}

static inline bool is_buoyant(const thermal *heat) {
    return heat->buoyancy > 0;
}

/* Refuses thermal values that do not go together. */
mpmrt_status thermal_check(const model *model, const material_values *values, errors *errors);

/* Whether the two differ in anything to do with heat. */
bool thermal_differs(const model *model, const material_values *a, const material_values *b);

/* Whether any material in use has that trait. */
bool materials_have(const world *world, bool (*trait)(const thermal *heat));
