/* What heat does as materials are made, assigned, used and saved. */
#pragma once

#include "physics/heat/thermal.h"

extern const material_hooks heat_material_hooks;

/* If the layout has temperatures, adds the rest of heat's columns, for the materials in use. */
void heat_add_columns(const system_state *system, layout *layout);
