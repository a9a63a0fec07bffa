/* Chooses the zero of each material's enthalpy, so that every change of material keeps energy. */
#pragma once

#include "physics/heat/thermal.h"

/* Sets the base enthalpies of a group of materials, which is sorted by id. The group's changes may
 * lead to one material outside it, `anchor`, whose base stays. That may be NULL. */
void enthalpy_find_bases(const list *group, material *anchor);

/* Warns, once, if the bases imply another latent heat than the material was given. */
void enthalpy_check_latent_heats(material *from);
