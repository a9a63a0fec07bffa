/* Chooses the moduli that a user leaves out, and raises them when later loads call for it. */
#pragma once

#include "constitutive/material.h"
#include "scene/extrema.h"

/* Sets a new material's provisional moduli, from the domain and gravity alone. */
void material_guess_stiffness(material *material);

/* Sets each provisional modulus so that sound is ten times as fast as anything can move. */
mpmrt_status materials_choose_stiffness(world *world);
void materials_keep_stiffness(world *world);

/* Stiffens each such liquid that is too soft for the state in `survey`, and keeps its pressure. */
mpmrt_status materials_follow_loads(world *world, const extrema *extrema);

/* Warns, once, of a modulus that cannot follow, and was chosen for much weaker gravity, or for less
 * than this speed. */
void materials_check_stiffness(world *world, double speed);
