/* What heat does as materials are made, assigned, used and saved. */
#pragma once

#include "physics/heat/thermal.h"

extern const material_hooks heat_material_hooks;

/* Once the layout has temperatures, adds heat's other columns for the materials in use. */
void heat_add_columns(const system_state *system, layout *layout);
