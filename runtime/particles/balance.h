/* Measures the mass and momentum that the particles hold, for the ledger. */
#pragma once

#include "world/world.h"

/* All of a script's changes between two substeps are measured together. Call the first function
 * before a change of mass or velocity, and the second before a substep. */
mpmrt_status ledger_before_change(world *world);
mpmrt_status ledger_before_step(world *world);

/* Reports the gains by source, and the residual that they leave unexplained. */
mpmrt_status ledger_report(world *world, report *report);
void ledger_report_amount(const world *world, const char *name, amount amount, report *report);
