/* Runs many short phases, each of which needs the results of the one before, in one dispatch.
 *
 * A phase is a number of jobs, and a work group takes one job at a time. It waits only for jobs
 * that running groups have already taken, so the groups need not all fit on the device. That does
 * need a device that never starves a group. On any other, the relay is off, and each phase is a
 * dispatch. numerics/relay.glsl is the other half. */
#pragma once

#include "gpu/kernel.h"
#include "numerics/shared.h"

typedef struct phase {
    int stage, argument; /* for the kernel's run_job */
    size_t jobs;         /* from 1 to 65,535 */
} phase;

typedef struct relay {
    bool is_on;
    buffer counters;
    int turn; /* which of the two sets of counters the next dispatch uses */

    /* The phases that wait to be dispatched. */
    kernel *kernel;
    double phases[RELAY_PHASES][3];
    int count, loop_start;
} relay;

void relay_init(relay *relay, gpu *gpu, memory_account *account);
void relay_free(relay *relay);

/* Must succeed once before any phase is added. */
mpmrt_status relay_reserve(relay *relay);

/* The value to define as STAGE in the kernel for a stage. If the relay is on, all stages share one
 * kernel. */
static inline int relay_variant(const relay *relay, int stage) {
    return relay->is_on ? ANY_STAGE : stage;
}

/* Runs the phase now, or by the next relay_finish. Leave the kernel's arguments alone until then.
 */
void relay_add(relay *relay, kernel *kernel, phase phase);
void relay_finish(relay *relay);

/* Only for a relay that is on. The phases that are added between these two calls run `laps` times,
 * or until a job stops the relay. With those before them, they may number RELAY_PHASES. */
void relay_begin_loop(relay *relay);
void relay_finish_loop(relay *relay, int64_t laps);
