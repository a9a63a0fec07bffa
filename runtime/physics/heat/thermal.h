/* Whether a scene has heat, and the columns that it then needs. Until something in the scene is
 * hot, cold or can change, heat costs nothing. */
#pragma once

#include "constitutive/material.h"

static inline bool heat_is_on(const world *world) {
    return layout_has(&world->particles.layout, "excess_heat");
}

/* Adds the columns that every particle needs, and those of the materials in use. */
void heat_extend_layout(const world *world, layout *layout);
mpmrt_status heat_switch_on(world *world);

/* Whether these settings make the particles gain or lose heat. */
bool settings_have_heat(const settings *settings);

/* After a restore, for the parts that the saved state did not know of. */
mpmrt_status heat_switch_on_for_parts(world *world);

/* Adds the material's own columns of heat, and switches heat on if it asks for that. */
void thermal_extend_layout(const material *material, layout *layout);

static inline bool is_explosive(const thermal *heat) {
    return is_set(heat->explosive_energy);
}

static inline bool softens(const thermal *heat) {
    return is_set(heat->softens_from);
}

static inline bool is_buoyant(const thermal *heat) {
    return heat->buoyancy > 0;
}

/* Whether any material in use has that trait. */
bool materials_have(const world *world, bool (*trait)(const thermal *heat));
