/* What acts at a liquid's surface, and between unlike liquids. */
#pragma once

#include "constitutive/material.h"

/* In N/m; 0 for a material that is no liquid, or that keeps a shear strain. */
double surface_tension_of(const material *material);

/* The tension between two liquids is the difference of theirs (Antonoff's rule). */
double interfacial_tension_of(const material *material);

/* Adds the column for the acceleration by surface tension, if the material has any. */
void liquid_extend_layout(const material *material, layout *layout);

/* What the liquids in use need of a solver. */
typedef struct liquids {
    bool has_tension;
    bool has_interfaces, demixes; /* they differ in interfacial tension; in density */
    bool has_others;              /* a material in use is not one of them */
    double top_tension, top_density, least_viscosity;
} liquids;

liquids liquids_of(const world *world, bool of_guests);

/* Whether the grid must know of the liquids apart from all else. */
static inline bool is_mixture(const liquids *liquids) {
    return liquids->has_tension || liquids->demixes;
}

/* The place among its model's parameters of the automatic modulus that is not for shear, or -1. */
int automatic_bulk_modulus(const material *material);

/* Whether it is a liquid whose bulk modulus may rise after its first substep. */
bool follows_loads(const material *material);
