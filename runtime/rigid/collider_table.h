/* The colliders on the GPU, and the passes that move the free ones. A solver calls colliders_load,
 * colliders_prepare, colliders_move in each substep, and colliders_keep. The table is filled anew
 * for each batch of substeps and read back only if the batch is kept, so a retry needs no copy. */
#pragma once

#include "rigid/collider.h"

/* Fills the table for these substeps, if any. `with_held_sums` resumes after colliders_hold. */
mpmrt_status colliders_load(world *world, substeps next, bool with_held_sums);

/* The hook of world/system.h. */
void colliders_request_kernels(const system_state *system);

/* Keeps the sums of a substep that a later stage or another solver will finish. */
mpmrt_status colliders_hold(world *world);

/* Rescales the sums that another solver has held to a new unit of impulse, in kg m/s. */
void colliders_convert_held(world *world, double impulse_unit);

/* Sets the substep's length, and the impulse in kg m/s of one unit of the solver's sums. */
void colliders_prepare(world *world, double dt, double impulse_unit);

/* The free bodies take the solver's summed impulses, resolve their contacts, and move. */
void colliders_move(world *world, int64_t substep);

/* Advances the colliders' state on the host, and enters their impulses in the ledger. A count of 0
 * means that they have had one substep's impulses and have not moved. */
mpmrt_status colliders_keep(world *world, substeps taken);
