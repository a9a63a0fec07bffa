/* The air and its fields. */
#include "api/runtime.h"
#include "physics/air/air_fields.h"

mpmrt_status mpmrt_air_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                              const mpmrt_entry *settings, mpmrt_handle *air) {
    return runtime_create_part(runtime, simulation, settings, air_create, &air_class, air);
}

mpmrt_status mpmrt_air_read(mpmrt_runtime *runtime, mpmrt_handle air, const char *field,
                            mpmrt_array *rows) {
    ENTER_OBJECT(runtime, air, air);
    TRY(runtime_need(runtime, rows));
    return air_read(found, field, rows);
}

mpmrt_status mpmrt_air_write(mpmrt_runtime *runtime, mpmrt_handle air, const char *field,
                             mpmrt_value rows) {
    ENTER_OBJECT(runtime, air, air);
    const param expected = {field ? field : "the field", PARAM_VALUE,
                            .meaning = "an array or a list of rows", .kinds = KIND(ARRAY)};
    TRY(param_store(&expected, &runtime->host.errors, rows, &(int){0}, &rows));
    return air_write(found, field, &rows.array);
}

mpmrt_status mpmrt_air_totals(mpmrt_runtime *runtime, mpmrt_handle air,
                              const mpmrt_entry **totals) {
    ENTER_OBJECT(runtime, air, air);
    report made = {0};
    return runtime_return(runtime, air_report_totals(found, &made), &made, totals);
}
