/* Stepping a simulation, and getting at its state. */
#include "api/runtime.h"
#include "sim/clock.h"
#include "sim/fields.h"
#include "sim/totals.h"

mpmrt_status mpmrt_step(mpmrt_runtime *runtime, mpmrt_handle simulation, int64_t count) {
    world *world = NULL;
    TRY(runtime_find_world(runtime, simulation, &world));
    return clock_step(world, count);
}

mpmrt_status mpmrt_advance(mpmrt_runtime *runtime, mpmrt_handle simulation, double seconds) {
    world *world = NULL;
    TRY(runtime_find_world(runtime, simulation, &world));
    return clock_advance(world, seconds);
}

mpmrt_status mpmrt_read(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                        mpmrt_array *rows) {
    world *world = NULL;
    field_name name = FIELD_ID;
    TRY(runtime_enter(runtime, rows));
    TRY(runtime_find_world(runtime, simulation, &world));
    TRY(field_find(world, field, &name));
    return field_read(world, name, rows);
}

mpmrt_status mpmrt_write(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                         mpmrt_value rows) {
    const param expected = {field, PARAM_VALUE, .meaning = "an array, or a list of rows",
                            .kinds = KIND(ARRAY)};
    world *world = NULL;
    field_name name = FIELD_ID;
    int dimension = 0;
    TRY(runtime_find_world(runtime, simulation, &world));
    TRY(field_find(world, field, &name));
    TRY(param_store(&expected, world->errors, rows, &dimension, &rows));
    return field_write(world, name, &rows.array);
}

mpmrt_status mpmrt_totals(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry *filter, const mpmrt_entry **totals) {
    world *world = NULL;
    report made = {0};
    TRY(runtime_find_world(runtime, simulation, &world));
    return runtime_return(runtime, totals_report(world, filter, &made), &made, totals);
}

mpmrt_status mpmrt_health(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry **counts) {
    world *world = NULL;
    report made = {0};
    TRY(runtime_find_world(runtime, simulation, &world));
    world_report_health(world, &made);
    return runtime_return(runtime, MPMRT_OK, &made, counts);
}

mpmrt_status mpmrt_memory(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry **bytes) {
    world *world = NULL;
    report made = {0};
    TRY(runtime_find_world(runtime, simulation, &world));
    memory_account_report(&world->memory, &made);
    return runtime_return(runtime, MPMRT_OK, &made, bytes);
}

mpmrt_status mpmrt_profile(mpmrt_runtime *runtime, mpmrt_handle simulation,
                           const mpmrt_entry **seconds) {
    world *world = NULL;
    report made = {0};
    TRY(runtime_find_world(runtime, simulation, &world));
    timer_report(&world->timer, &made);
    return runtime_return(runtime, MPMRT_OK, &made, seconds);
}

mpmrt_status mpmrt_hash(mpmrt_runtime *runtime, mpmrt_handle simulation,
                        char hash[MPMRT_HASH_SIZE]) {
    world *world = NULL;
    TRY(runtime_enter(runtime, hash));
    TRY(runtime_find_world(runtime, simulation, &world));
    return world_hash(world, hash);
}
