/* Warnings of materials that are so stiff that a run takes very long, or are softened too far. */
#pragma once

#include "constitutive/material.h"

/* `material` is the one that limits the time step. Before the first substep, this also checks the
 * softened materials against the scene's speeds. Each warning comes once for a material. */
void material_warn_of_stiffness(material *material, double substeps_per_second);
