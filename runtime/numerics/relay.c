#include "numerics/relay.h"

void relay_init(relay *relay, gpu *gpu, memory_account *account) {
    *relay = (struct relay){gpu->has_fair_groups, buffer_named(gpu, account, "scratch")};
}

void relay_free(relay *relay) {
    buffer_release(&relay->counters);
}

mpmrt_status relay_reserve(relay *relay) {
    return relay->is_on ? buffer_reserve(&relay->counters, sizeof(relay_counters[2])) : MPMRT_OK;
}

void relay_add(relay *relay, kernel *kernel, phase phase) {
    if (!relay->is_on) {
        kernel_set(kernel, "phase_argument", phase.argument);
        kernel_run_groups(kernel, phase.jobs);
        return;
    }
    if (relay->count == RELAY_PHASES || kernel != relay->kernel) {
        relay_finish(relay);
    }
    double *row = relay->phases[relay->count++];
    row[0] = phase.stage;
    row[1] = phase.argument;
    row[2] = (double)phase.jobs;
    relay->kernel = kernel;
}

void relay_finish(relay *relay) {
    relay_finish_loop(relay, 1);
}

void relay_begin_loop(relay *relay) {
    relay->loop_start = relay->count;
}

void relay_finish_loop(relay *relay, int64_t laps) {
    kernel *kernel = relay->kernel;
    double total = 0;
    double widest = 0;
    if (relay->count == 0) {
        return;
    }
    for (int i = 0; i < relay->count; i++) {
        double jobs = relay->phases[i][2];
        total += i < relay->loop_start ? jobs : jobs * (double)laps;
        widest = fmax(widest, jobs);
    }
    kernel_bind(kernel, "relay_counts", &relay->counters);
    kernel_set_all(kernel, "relay_phases", relay->phases[0]);
    kernel_set_all(kernel, "relay_loop", (double[]){relay->loop_start, relay->count});
    kernel_set(kernel, "relay_jobs", total);
    kernel_set(kernel, "relay_turn", relay->turn);
    /* llvmpipe cuts a long loop short, so there no group may have to wait for another. */
    kernel_run_groups(kernel, kernel->gpu->software ? 1 : (size_t)widest);
    relay->turn = !relay->turn;
    relay->count = relay->loop_start = 0;
}
