/* The colliders on the GPU, and the passes that move the free ones. The table is filled anew for
 * each run of substeps, and only read back if that run is kept, so a retry needs no copy. */
#pragma once

#include "rigid/collider.h"

void collider_table_init(system_state *system);
void collider_table_free(collider_table *table);
mpmrt_status collider_table_bind(system_state *system, kernel *kernel);

/* Fills the table for these substeps, or for none. `with_held_sums` is for the stage after
 * colliders_hold. */
mpmrt_status colliders_load(world *world, substeps next, bool with_held_sums);
mpmrt_status colliders_hold(world *world);

/* Brings the sums that another solver has left held to this impulse, in kg m/s, of a unit. */
void colliders_convert_held(world *world, double impulse_unit);

/* After loading: sets the substep, and the impulse in kg m/s of one unit of the solver's sums. */
void colliders_prepare(world *world, double dt, double impulse_unit);

/* The free bodies take the impulses that the solver has summed, meet the others, and move. */
void colliders_move(world *world, int64_t substep);

/* Moves their state on, and enters what they gave in the ledger. With a count of 0, they have had
 * one substep's impulses and have not moved. */
mpmrt_status colliders_keep(world *world, substeps taken);

/* Removes the particles from a row on that are inside a collider from a place in the list on. */
mpmrt_status colliders_clear_inside(world *world, size_t first_collider, size_t first_row,
                                    size_t *removed);
