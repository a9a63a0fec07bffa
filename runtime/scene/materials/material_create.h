/* Makes a material from a preset or a model. */
#pragma once

#include "constitutive/material.h"

/* All the settings of a new material. The preset's come first, so the caller's override them. */
typedef struct material_recipe {
    mpmrt_entry *entries;
    size_t preset_count; /* how many of the entries are the preset's */
    bool is_scripted;    /* a script has asked for the material, and not a system */
} material_recipe;

mpmrt_status material_create(world *world, const mpmrt_entry *settings, void **created);

/* Adds a material for a system or a checkpoint. The caller then calls materials_prepare, or
 * materials_truncate if this or any later step fails. */
mpmrt_status material_append(world *world, const mpmrt_entry *settings, material **created);

/* The two halves of material_append, between which a system may edit the recipe. Always call the
 * second: it takes the status of the first, runs the systems' hooks and frees the recipe. */
mpmrt_status material_begin(world *world, const mpmrt_entry *settings, material_recipe *recipe,
                            material **created);
mpmrt_status material_finish(mpmrt_status status, material *made, material_recipe *recipe);
