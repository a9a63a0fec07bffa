/* Stepping a simulation, and asking about it. */
#include "api/runtime.h"
#include "output/inspect.h"
#include "particles/balance.h"
#include "rigid/collider_list.h"
#include "save/checkpoint.h"
#include "save/snapshot.h"
#include "save/state.h"
#include "step/clock.h"

mpmrt_status mpmrt_step(mpmrt_runtime *runtime, mpmrt_handle simulation, int64_t count) {
    ENTER_STEP(runtime, simulation);
    return clock_step(world, count);
}

mpmrt_status mpmrt_advance(mpmrt_runtime *runtime, mpmrt_handle simulation, double seconds) {
    ENTER_STEP(runtime, simulation);
    return clock_advance(world, seconds);
}

mpmrt_status mpmrt_approach(mpmrt_runtime *runtime, mpmrt_handle simulation, double time,
                            int64_t most) {
    ENTER_STEP(runtime, simulation);
    return clock_approach(world, time, most);
}

mpmrt_status mpmrt_p2g(mpmrt_runtime *runtime, mpmrt_handle simulation) {
    ENTER_STEP(runtime, simulation);
    return clock_scatter(world);
}

mpmrt_status mpmrt_update_grid(mpmrt_runtime *runtime, mpmrt_handle simulation) {
    ENTER_WORLD(runtime, simulation);
    return clock_update_grid(world);
}

mpmrt_status mpmrt_g2p(mpmrt_runtime *runtime, mpmrt_handle simulation,
                       const mpmrt_entry *settings) {
    ENTER_WORLD(runtime, simulation);
    static const param params[] = {{"advect", PARAM_BOOLEAN, 0, 1}};
    bool advecting = true;
    TRY(params_create(PARAM_TABLE("g2p", params), world->errors, settings, 0, &advecting));
    return clock_gather(world, advecting);
}

mpmrt_status mpmrt_snapshot_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                   mpmrt_handle *snapshot) {
    ENTER_WORLD(runtime, simulation);
    void *made = NULL;
    TRY(runtime_prepare_object(runtime, snapshot));
    TRY(snapshot_create(world, &made));
    return runtime_add(runtime, &snapshot_class, made, NULL, snapshot);
}

mpmrt_status mpmrt_restore(mpmrt_runtime *runtime, mpmrt_handle simulation, mpmrt_value source) {
    ENTER_WORLD(runtime, simulation);
    const param expected = {"what is restored", PARAM_VALUE,
                            .meaning = "a snapshot, or the path of a checkpoint",
                            .kinds = KIND(HANDLE) | KIND(TEXT)};
    void *snapshot = NULL;
    TRY(param_store(&expected, world->errors, source, &(int){0}, &source));
    if (source.kind == MPMRT_KIND_TEXT) {
        TRY(path_sandbox_check_read(&runtime->host.path_sandbox, world->errors, source.text));
        return checkpoint_restore(world, source.text);
    }
    TRY(runtime_find(runtime, source.handle, &snapshot_class, &snapshot));
    return snapshot_restore(world, snapshot);
}

mpmrt_status mpmrt_inspect(mpmrt_runtime *runtime, mpmrt_handle simulation, int64_t id,
                           const mpmrt_entry *settings, const mpmrt_entry **fields) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    return runtime_return(runtime, inspect_report(world, id, settings, &made), &made, fields);
}

mpmrt_status mpmrt_ledger(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry **gains) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    colliders_report_ledger(world, &made);
    return runtime_return(runtime, ledger_report(world, &made), &made, gains);
}

mpmrt_status mpmrt_health(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry **counts) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    report_add(&made, "retries", MPMRT_INTEGER(world->health.retries));
    report_add(&made, "speed_caps", MPMRT_INTEGER(world->health.speed_caps));
    report_add(&made, "clamps", MPMRT_INTEGER(world->health.clamps));
    report_add(&made, "removed", MPMRT_INTEGER(world->health.removed));
    report_add(&made, "unconverged", MPMRT_INTEGER(world->health.unconverged));
    report_add(&made, "refused_splits", MPMRT_INTEGER(world->health.refused_splits));
    report_add(&made, "refused_shifts", MPMRT_INTEGER(world->health.refused_shifts));
    return runtime_return(runtime, MPMRT_OK, &made, counts);
}

mpmrt_status mpmrt_diagnostics(mpmrt_runtime *runtime, mpmrt_handle simulation,
                               const mpmrt_entry **measures) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    if (world->solver_class->diagnose) {
        world->solver_class->diagnose(world->solver, &made);
    }
    return runtime_return(runtime, MPMRT_OK, &made, measures);
}

mpmrt_status mpmrt_memory(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry **bytes) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    memory_account_report(&world->memory, &made);
    return runtime_return(runtime, MPMRT_OK, &made, bytes);
}

mpmrt_status mpmrt_profile(mpmrt_runtime *runtime, mpmrt_handle simulation,
                           const mpmrt_entry **seconds) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    timer_report(&world->timer, &made);
    return runtime_return(runtime, MPMRT_OK, &made, seconds);
}

mpmrt_status mpmrt_hash(mpmrt_runtime *runtime, mpmrt_handle simulation,
                        char hash[MPMRT_HASH_SIZE]) {
    ENTER_WORLD(runtime, simulation);
    TRY(runtime_need(runtime, hash));
    return state_hash(world, hash);
}
