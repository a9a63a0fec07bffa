/* Magnets, and the magnetic field. */
#include "api/runtime.h"
#include "physics/magnetism/magnetism.h"
#include "rigid/collider_fields.h"

mpmrt_status mpmrt_magnet_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *settings, mpmrt_handle *magnet) {
    return runtime_create_part(runtime, simulation, settings, magnet_create, &magnet_class, magnet);
}

mpmrt_status mpmrt_magnet_mount(mpmrt_runtime *runtime, mpmrt_handle magnet,
                                mpmrt_handle collider) {
    ENTER_OBJECT(runtime, magnet, magnet);
    void *carrier = NULL;
    TRY(registry_find(&runtime->host.registry, collider, &collider_class, found->world, &carrier));
    if (found->carrier) {
        return REFUSE(&runtime->host.errors, "the magnet rides a collider already");
    }
    magnet_mount(found, carrier);
    return MPMRT_OK;
}

mpmrt_status mpmrt_magnet_load(mpmrt_runtime *runtime, mpmrt_handle magnet,
                               const mpmrt_entry **load) {
    ENTER_PART(runtime, magnet, magnet);
    report made = {0};
    return runtime_return(runtime, magnetism_report_load(found, &made), &made, load);
}

mpmrt_status mpmrt_magnetic_field_at(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                     mpmrt_value points, mpmrt_array *rows) {
    ENTER_WORLD(runtime, simulation);
    const param expected = {"points", PARAM_VALUE, .meaning = "an array or a list of vectors",
                            .kinds = KIND(ARRAY)};
    TRY(runtime_need(runtime, rows));
    TRY(param_store(&expected, world->errors, points, &(int){0}, &points));
    return magnetism_field_at(world, &points.array, rows);
}
