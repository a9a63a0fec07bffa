/* Ropes, cloths and soft bodies. */
#include "api/runtime.h"
#include "physics/nets/build.h"
#include "physics/nets/net_fields.h"

static mpmrt_status create(mpmrt_runtime *runtime, mpmrt_handle simulation, net_kind kind,
                           const mpmrt_entry *settings, mpmrt_handle *net) {
    ENTER_WORLD(runtime, simulation);
    struct net *made = NULL;
    TRY(runtime_prepare_object(runtime, net));
    TRY(net_create(world, kind, settings, &made));
    return runtime_add(runtime, &net_class, made, world, net);
}

mpmrt_status mpmrt_rope_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                               const mpmrt_entry *settings, mpmrt_handle *net) {
    return create(runtime, simulation, NET_ROPE, settings, net);
}

mpmrt_status mpmrt_cloth_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                const mpmrt_entry *settings, mpmrt_handle *net) {
    return create(runtime, simulation, NET_CLOTH, settings, net);
}

mpmrt_status mpmrt_soft_body_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const mpmrt_entry *settings, mpmrt_handle *net) {
    return create(runtime, simulation, NET_SOFT_BODY, settings, net);
}

mpmrt_status mpmrt_net_pin(mpmrt_runtime *runtime, mpmrt_handle net, const mpmrt_entry *settings) {
    ENTER_PART(runtime, net, net);
    return net_pin(found, settings, true);
}

mpmrt_status mpmrt_net_unpin(mpmrt_runtime *runtime, mpmrt_handle net,
                             const mpmrt_entry *settings) {
    ENTER_PART(runtime, net, net);
    return net_pin(found, settings, false);
}

mpmrt_status mpmrt_net_read(mpmrt_runtime *runtime, mpmrt_handle net, const char *field,
                            mpmrt_array *rows) {
    ENTER_PART(runtime, net, net);
    TRY(runtime_need(runtime, rows));
    return net_read(found, field, rows);
}

mpmrt_status mpmrt_net_write(mpmrt_runtime *runtime, mpmrt_handle net, const char *field,
                             mpmrt_value rows) {
    ENTER_PART(runtime, net, net);
    const param expected = {field ? field : "the field", PARAM_VALUE,
                            .meaning = "an array or a list of rows", .kinds = KIND(ARRAY)};
    TRY(param_store(&expected, &runtime->host.errors, rows, &(int){0}, &rows));
    return net_write(found, field, &rows.array);
}

mpmrt_status mpmrt_net_totals(mpmrt_runtime *runtime, mpmrt_handle net,
                              const mpmrt_entry **totals) {
    ENTER_PART(runtime, net, net);
    report made = {0};
    return runtime_return(runtime, net_report_totals(found, &made), &made, totals);
}
