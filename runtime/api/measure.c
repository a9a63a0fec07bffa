/* Measuring a simulation's particles on the GPU. */
#include "api/runtime.h"
#include "output/probe.h"
#include "output/raycast.h"
#include "output/reduction.h"
#include "output/sample.h"
#include "output/totals.h"

mpmrt_status mpmrt_totals(mpmrt_runtime *runtime, mpmrt_handle simulation,
                          const mpmrt_entry *filter, const mpmrt_entry **totals) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    return runtime_return(runtime, totals_report(world, filter, &made), &made, totals);
}

mpmrt_status mpmrt_reduce(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *operation,
                          const mpmrt_entry *settings, mpmrt_array *row) {
    ENTER_WORLD(runtime, simulation);
    TRY(runtime_need(runtime, row));
    return reduction_measure(world, operation, settings, row);
}

mpmrt_status mpmrt_sample(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *field,
                          mpmrt_value points, mpmrt_array *rows) {
    ENTER_WORLD(runtime, simulation);
    TRY(runtime_need(runtime, rows));
    return sample_field(world, field, points, rows);
}

mpmrt_status mpmrt_probe_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                const mpmrt_entry *settings, mpmrt_handle *probe) {
    return runtime_create_part(runtime, simulation, settings, probe_create, &probe_class, probe);
}

mpmrt_status mpmrt_probe_read(mpmrt_runtime *runtime, mpmrt_handle probe, int64_t first,
                              mpmrt_array *rows) {
    ENTER_OBJECT(runtime, probe, probe);
    TRY(runtime_need(runtime, rows));
    return probe_read(found, first, rows);
}

mpmrt_status mpmrt_raycast(mpmrt_runtime *runtime, mpmrt_handle simulation, const mpmrt_entry *ray,
                           const mpmrt_entry **found) {
    ENTER_WORLD(runtime, simulation);
    report made = {0};
    return runtime_return(runtime, raycast_report(world, ray, &made), &made, found);
}
