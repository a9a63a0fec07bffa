/* The hooks through which a system acts on materials, beyond adding parameters to them. */
#pragma once

#include "constitutive/material_values.h"

struct material;
struct material_recipe;
struct material_state;
struct model;

/* Any member may be left out. */
typedef struct material_hooks {
    /* What the system appends to a material's row on the GPU, all made of 32-bit scalars: the
     * declarations in GLSL, their size in bytes, and the function that fills them. */
    const char *row_glsl;
    size_t row_size;
    void (*fill_row)(const struct material *material, void *row);

    /* These refuse values that are each in range but conflict with one another or with the model,
     * and a parameter that may not vary from particle to particle. */
    mpmrt_status (*check_values)(const struct model *model, const material_values *values,
                                 errors *errors);
    mpmrt_status (*check_varied)(const struct material *material, const param *param);

    /* Adds the columns that the material's particles need. */
    void (*add_columns)(const struct material *material, struct layout *layout);

    /* Runs whenever particles are given the material. */
    void (*use)(struct material *material);

    /* Whether the material can come apart, although its model is elastic. */
    bool (*breaks)(const struct material *material);

    /* ---- For a system that links materials to one another, and makes some itself ---- */

    param_table links; /* keys that only creation takes, which `added` reads from the recipe */
    mpmrt_status (*added)(struct material *material, struct material_recipe *recipe);

    /* Follows `added` for a material that the script has made. It may substitute an earlier one. */
    mpmrt_status (*created)(struct material **material);
    mpmrt_status (*assigned)(struct material *material, const struct material_state *before);

    /* Implements materials_expect_temperatures, of constitutive/material_use.h. */
    mpmrt_status (*expect_temperatures)(world *world, struct material *material,
                                        const mpmrt_array *temperatures);

    /* Follows a change of ids. `before` lists the materials by their former ids; an id beyond its
     * end belonged to a material that has been freed. */
    void (*renumber)(world *world, const list *before);

    /* Recomputes all that follows from the materials' values. It allocates nothing. */
    mpmrt_status (*derive)(world *world);
    void (*report)(const struct material *material, report *report);
    void (*serialize)(codec *codec, const struct model *model, material_values *values,
                      int64_t material_count);
} material_hooks;

/* Loops over the systems' tables of material hooks that have `member`, as `hooks`. */
#define FOR_EACH_MATERIAL_HOOK(systems, member)                                                    \
    for (system_list each_system = (systems); *each_system; each_system++)                         \
        for (const material_hooks *hooks = (*each_system)->materials; hooks && hooks->member;      \
             hooks = NULL)
