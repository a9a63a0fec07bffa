/* Where each material's heat counts from, so that every change of phase keeps energy. */
#pragma once

#include "physics/heat/thermal.h"

/* Sets the `base` of each of a group, which is in the order of the ids. Its changes lead to no
 * material outside it but `anchor`, which keeps its base and may be NULL. */
void find_bases(const list *group, material *anchor);

/* Warns of a latent heat that the bases could not respect. */
void check_latent_heats(material *from);
