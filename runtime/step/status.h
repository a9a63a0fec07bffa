/* Reads the status that substeps leave on the GPU, and records it in the world. */
#pragma once

#include "world/status_shared.h"
#include "world/world.h"

static inline bool has_failed(const step_status *status) {
    return status->failure != UINT32_MAX;
}

/* One of the FAILED_ constants. */
static inline uint32_t failure_cause(const step_status *status) {
    return status->failure % CAUSES;
}

/* The fixed-point scales of the tallies. A mass here is divided by the volume of a cell. */
typedef struct tally_units {
    double mass;  /* counts per unit of mass */
    double speed; /* units of momentum per count at 1 m/s */
} tally_units;

/* The kg m/s in one unit of the tallies, or of the sums on a collider. */
static inline double impulse_unit_of(tally_units units, const settings *settings) {
    return cell_volume(settings) / (units.mass * units.speed);
}

/* Resets the buffer to no failure and no counts. */
mpmrt_status status_clear(buffer *status);

/* Waits for the GPU, collects its times, and returns whether all passes have succeeded. */
bool status_read(world *world, const buffer *from, step_status *status);

/* The sums of one source, times the mass of a count and the speed of a unit. */
amount status_tally(const step_status *status, int source, double per_count, double per_speed);

/* Records accepted substeps in the world's health and ledger. `falling` counts the substeps that
 * had gravity. */
void status_record(const step_status *status, tally_units units, substeps falling, world *world);
