/* Warnings of a material that is so stiff that a run is very long, or that has been softened too
 * far. */
#pragma once

#include "constitutive/material.h"

/* Warns, once each, if the material makes the run very long, and of a softened one that is too
 * soft for the speeds that the run begins with. */
void material_check_step(material *material, double substeps_per_second);
