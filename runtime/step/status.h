/* What substeps tell the host: whether they failed, and what they have counted. */
#pragma once

#include "world/world.h"

/* In the order that they can happen within a substep. */
typedef enum cause {
    FAILED_STRAY,
    FAILED_HOLD,
    FAILED_UNSTABLE,
    FAILED_OVERFLOW,
    FAILED_CROWDED,
    FAILED_FORCE,
    FAILED_TOO_FAST,
    FAILED_NOT_FINITE,
    CAUSES
} cause;

enum { TALLY_BINS = 32, MAX_RETRIES = 12 /* of one plan */ };

/* As in world/status.glsl. */
typedef struct step_status {
    uint32_t failure; /* substep * CAUSES + cause, or UINT32_MAX */
    uint32_t culprits[CAUSES];
    uint32_t clamps, removed, speed_caps, refused_shifts, tickets;
    int64_t tallies[TALLIED_SOURCES][4][TALLY_BINS];
} step_status;

static inline bool has_failed(const step_status *status) {
    return status->failure != UINT32_MAX;
}

/* What the tallies count in. A mass here is divided by the volume of a cell. */
typedef struct tally_units {
    double mass;  /* counts per unit of it */
    double speed; /* units per count at 1 m/s */
} tally_units;

/* In kg m/s, of a unit of the tallies, and of the sums on a collider. */
static inline double impulse_unit_of(tally_units units, const settings *settings) {
    return cell_volume(settings) / (units.mass * units.speed);
}

/* Makes `status` that of no substeps. */
mpmrt_status status_clear(buffer *status);

/* The sums of one source, times the mass of a count and the speed of a unit. */
amount status_tally(const step_status *status, int source, double per_count, double per_speed);

/* Enters substeps that are kept in the world's health and ledger. `falling` is how many of them
 * had gravity. */
void status_enter(const step_status *status, tally_units units, substeps falling, world *world);

/* Sets the message to the time, the particle and the cause, for a substep in stages. */
void status_explain_staged(const step_status *status, world *world);

/* The same as an error, when there is no more to try. */
mpmrt_status status_give_up(const step_status *status, int retries, world *world);

/* The error for a fixed step that is longer than `stable`; `cause` says what sets that. */
mpmrt_status refuse_fixed_step(const world *world, double stable, const char *cause);
