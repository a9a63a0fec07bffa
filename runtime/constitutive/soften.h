/* Trades a material's stiffness for speed. Its `values` are those that it runs with; the script
 * reads and assigns the real ones, from which those are always worked out afresh. */
#pragma once

#include "constitutive/material.h"

/* The values that the script has given. */
material_values material_real_values(const material *material);

/* Makes these its real values, and softens them if that is on. It leaves the particles alone. */
void material_set_real_values(material *material, const material_values *real);

/* Switching it on fits it to the domain and gravity as they are now. */
void material_switch_softening(material *material, bool is_on);

/* What the real value of a parameter in the model's table is multiplied by. */
double softened_share(const model *model, const material_state *state, const param *param);

/* Adds `soften`, and under `softened` each value that differs from the real one. */
void softening_report(const material *material, report *report);

/* The speed of sound with its real values, in m/s. */
double real_sound_speed(const material *material);
