/* Softening trades a material's stiffness for a longer time step. The script reads and assigns the
 * real values, and the softened ones in `state.values` are always recomputed from those. */
#pragma once

#include "constitutive/material.h"

/* The values that the script has given. */
material_values material_real_values(const material *material);

/* Stores new real values, softened if softening is on. Particles' own values stay as they are. */
void material_set_real_values(material *material, const material_values *real);

/* Switching softening on fits it to the present domain and gravity. */
void material_switch_softening(material *material, bool is_on);

/* The softened value of a parameter in the model's table, divided by its real value. */
double softened_share(const model *model, const material_state *state, const param *param);

/* Adds `soften`, and under `softened` each value that differs from the real one. */
void softening_report(const material *material, report *report);

/* The speed of sound with the material's real values, in m/s. */
double real_sound_speed(const material *material);
