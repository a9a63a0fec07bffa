/* A material as scripts see it: its fields, and what assigning them does. */
#pragma once

#include "constitutive/material.h"

extern const object_class material_class;

/* The struct that a material's settings are read into. */
typedef struct material_request {
    material_values values;
    bool soften;

    /* Only creation takes the rest. */
    mpmrt_value preset, model, name, description;
    int solver;
    mpmrt_value link; /* a placeholder for the systems' links, which they read themselves */
} material_request;

/* The table of the assignable members of a material_request. `all` is its storage. */
param_table material_live_table(const material *material, param *all);

/* Refuses a parameter of another model, and names that model. */
mpmrt_status material_refuse_foreign(const material *material, const mpmrt_entry *settings);

/* Refuses a model or a parameter that the material's solver cannot simulate. */
mpmrt_status material_check_solver(const material *material);
