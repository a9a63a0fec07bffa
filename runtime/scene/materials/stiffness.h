/* Chooses the moduli that a user leaves out, and raises them when later loads call for it. */
#pragma once

#include "constitutive/material.h"
#include "scene/extrema.h"

/* Sets a new material's automatic moduli, from the domain and gravity alone. */
void material_guess_stiffness(material *material);

/* Sets the moduli that follow the scene, so that sound is ten times as fast as any motion. */
mpmrt_status materials_choose_stiffness(world *world);

/* Stops the moduli of the materials in use from following the scene. Call it after a substep. */
void materials_freeze_stiffness(world *world);

/* Stiffens each liquid that follows loads and is too soft for `extrema`. Its pressure is kept. */
mpmrt_status materials_follow_loads(world *world, const extrema *extrema);

/* Warns, once for each material, of an automatic modulus that can no longer rise, and was chosen
 * for much weaker gravity or for much less than this speed. */
void materials_warn_if_too_soft(world *world, double speed);
