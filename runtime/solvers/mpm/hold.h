/* When the automatic transfer takes momentum from the particles to the grid.
 *
 * APIC loses a share of the fine motion at each transfer, so with one in every substep its damping
 * would grow as dt shrinks. Transfers therefore follow the flow's own time. In between, the grid is
 * held: nodes keep their velocities and gain impulses, and particles keep their weights. */
#pragma once

#include "solvers/mpm/plan.h"

/* Liquids shift at most once in this many substeps, since a shift costs half a substep. */
enum { SHIFT_INTERVAL = 16 };

/* What one substep does. */
typedef struct hold_step {
    bool transfers;
    bool is_held;   /* it shares its weights with the substep before or after it */
    double shifted; /* the seconds that it shifts liquids for (solvers/mpm/shift.comp), or 0 */
} hold_step;

/* Whether the grid may ever be held. */
bool holds_grid(const settings *settings);

/* The seconds from one transfer to the next, for the state that the plan was made from; 0 if
 * the grid is not to be held. */
double hold_time(const plan *plan, const settings *settings);

/* The speed of sound at which a stable step would take that time; without a hold, the greatest. */
double flow_sound_speed(const plan *plan, const settings *settings);

/* As in solvers/mpm/begin_substep.glsl. */
double wave_damping(const plan *plan, const settings *settings);

/* Takes `hold` on by one substep. */
hold_step hold_advance(hold *hold, double hold_time, double dt);
