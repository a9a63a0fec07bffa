/* Makes a material from a preset or a model. */
#pragma once

#include "constitutive/material.h"

/* All that was given for a material. The preset's entries come first, so that the others replace
 * them. */
typedef struct material_recipe {
    mpmrt_entry *entries;
    size_t preset_count;
    bool is_scripted; /* a script has asked for it, and not a system */
} material_recipe;

mpmrt_status material_create(world *world, const mpmrt_entry *settings, void **created);

/* Adds a material for a system or a checkpoint, and leaves it to the caller to prepare it. If that
 * or anything after it fails, call materials_truncate. */
mpmrt_status material_append(world *world, const mpmrt_entry *settings, material **created);

/* The two halves of material_append. The second takes the status of the first, and frees the
 * recipe. */
mpmrt_status material_begin(world *world, const mpmrt_entry *settings, material_recipe *recipe,
                            material **created);
mpmrt_status material_finish(mpmrt_status status, material *made, material_recipe *recipe);
