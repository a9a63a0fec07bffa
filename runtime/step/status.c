#include "step/status.h"

mpmrt_status status_clear(buffer *status) {
    TRY(buffer_reserve(status, sizeof(step_status)));
    buffer_clear(status);
    buffer_fill(status, 0, offsetof(step_status, clamps), UINT32_MAX);
    return MPMRT_OK;
}

bool status_read(world *world, const buffer *from, step_status *status) {
    timer_pause(&world->timer);
    buffer_read(from, 0, sizeof *status, status);
    timer_collect(&world->timer);
    return !has_failed(status);
}

amount status_tally(const step_status *status, int source, double per_count, double per_speed) {
    double sums[4] = {0};
    for (int component = 0; component < 4; component++) {
        const uint2 *bins = &status->tallies[(size_t)(source * 4 + component) * TALLY_BINS];
        uint64_t sum = 0; /* as integers, since which bin a term is in differs from run to run */
        for (int bin = 0; bin < TALLY_BINS; bin++) {
            sum += (uint64_t)bins[bin][1] << 32 | bins[bin][0];
        }
        sums[component] = (double)(int64_t)sum * per_count;
    }
    return (amount){sums[3] / MASS_UNITS,
                    vector_scale((vector){{sums[0], sums[1], sums[2]}}, per_speed)};
}

void status_record(const step_status *status, tally_units units, substeps falling, world *world) {
    const settings *settings = &world->settings;
    double per_count = cell_volume(settings) / units.mass;
    double per_speed = 1 / units.speed;
    for (int source = FROM_GRAVITY + 1; source < TALLIED_SOURCES; source++) {
        ledger_add(&world->ledger, source, status_tally(status, source, per_count, per_speed));
    }
    ledger_add(&world->ledger, FROM_SCRIPT,
               status_tally(status, KERNEL_TALLY, per_count, KERNEL_TALLY_UNIT * per_speed));
    double mass_substeps = ledger_balance(&world->ledger).mass * (double)falling.count +
                           status_tally(status, FROM_GRAVITY, per_count, 0).mass;
    double weight = falling.count > 0 ? mass_substeps * falling.dt : 0;
    ledger_add(&world->ledger, FROM_GRAVITY, (amount){0, vector_scale(settings->gravity, weight)});
    world->health.speed_caps += status->speed_caps;
    world->health.refused_shifts += status->refused_shifts;
    world->health.clamps += status->clamps;
    world->health.removed += status->removed;
}
