/* When the automatic transfer takes momentum from the particles to the grid.
 *
 * APIC loses a share of the fine motion at each transfer, so with one in every substep its damping
 * would grow as dt shrinks. Transfers therefore follow the flow's own time. In between, the grid is
 * held: nodes keep their velocities and gain impulses, and particles keep their weights. */
#pragma once

#include "scene/extrema.h"

/* Liquids shift at most once in this many substeps, since a shift costs half a substep. */
enum { SHIFT_INTERVAL = 16 };

/* One substep's part in the hold. */
typedef struct hold_step {
    bool transfers; /* momentum from the particles to the grid */
    bool is_held;   /* it shares its weights with the substep before or after it */
    double shifted; /* the seconds of flow for which it shifts liquids, or 0 */
} hold_step;

/* Whether the grid may ever be held. */
bool holds_grid(const settings *settings);

/* The seconds from one transfer to the next, or 0 if the grid is not to be held. */
double hold_time(const extrema *extrema, double dt, const settings *settings);

/* The speed of sound at which a stable step would last a whole hold; FLT_MAX without a hold. */
double flow_sound_speed(double hold_time, const settings *settings);

/* The kinematic viscosity, over the wave speed and dx, that solids need for the damping that a hold
 * takes from their finest waves. */
double wave_damping(double hold_time, const extrema *extrema, const settings *settings);

/* Advances `hold` by one substep. */
hold_step hold_advance(hold *hold, double hold_time, double dt);
