/* What solvers ask about liquids: their tensions, their mixtures and their automatic moduli. */
#pragma once

#include "constitutive/material.h"

/* In N/m. It is 0 for anything but a simple liquid, which is one that keeps no shear strain. */
double surface_tension_of(const material *material);

/* The tension between two liquids is the difference of theirs (Antonoff's rule). */
double interfacial_tension_of(const material *material);

/* Adds the column for the acceleration by surface tension, if the material has any. */
void liquid_extend_layout(const material *material, layout *layout);

/* A summary of the simple liquids that one solver moves. */
typedef struct liquids {
    bool has_tension;
    bool has_interfaces, demixes; /* they differ in interfacial tension; in density */
    bool has_others;              /* the solver also moves something that is no simple liquid */
    double top_tension, top_density, least_viscosity;
} liquids;

/* Covers the materials of the world's own solver, or else those of SPH that is coupled to it. */
liquids liquids_of(const world *world, bool of_coupled_sph);

/* Whether the grid needs separate sums for the liquids. */
static inline bool is_mixture(const liquids *liquids) {
    return liquids->has_tension || liquids->demixes;
}

/* The index, among the model's own parameters, of the automatic bulk modulus, or -1. */
int automatic_bulk_modulus(const material *material);

/* Whether the material is a liquid whose bulk modulus may rise after its first substep. */
bool follows_loads(const material *material);
