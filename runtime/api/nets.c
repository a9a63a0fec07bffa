/* Ropes, cloths and soft bodies. */
#include "api/runtime.h"
#include "physics/nets/build.h"
#include "physics/nets/net_fields.h"

static mpmrt_status create(mpmrt_runtime *runtime, mpmrt_handle simulation, net_kind kind,
                           const mpmrt_entry *settings, mpmrt_handle *net) {
    ENTER(runtime);
    world *world = NULL;
    struct net *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, net, &world));
    TRY(net_create(world, kind, settings, &made));
    *net = registry_add(&runtime->host.registry, &net_class, made, world);
    return MPMRT_OK;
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

static mpmrt_status find(mpmrt_runtime *runtime, mpmrt_handle handle, net **found) {
    TRY(runtime_find(runtime, handle, &net_class, (void **)found));
    return runtime_use_world(runtime, (*found)->world);
}

mpmrt_status mpmrt_net_pin(mpmrt_runtime *runtime, mpmrt_handle net, const mpmrt_entry *settings) {
    ENTER(runtime);
    struct net *found = NULL;
    TRY(find(runtime, net, &found));
    return net_pin(found, settings, true);
}

mpmrt_status mpmrt_net_unpin(mpmrt_runtime *runtime, mpmrt_handle net,
                             const mpmrt_entry *settings) {
    ENTER(runtime);
    struct net *found = NULL;
    TRY(find(runtime, net, &found));
    return net_pin(found, settings, false);
}

mpmrt_status mpmrt_net_read(mpmrt_runtime *runtime, mpmrt_handle net, const char *field,
                            mpmrt_array *rows) {
    ENTER(runtime);
    struct net *found = NULL;
    TRY(runtime_need(runtime, rows));
    TRY(find(runtime, net, &found));
    return net_read(found, field, rows);
}

mpmrt_status mpmrt_net_write(mpmrt_runtime *runtime, mpmrt_handle net, const char *field,
                             mpmrt_value rows) {
    ENTER(runtime);
    const param expected = {field ? field : "the field", PARAM_VALUE,
                            .meaning = "an array or a list of rows", .kinds = KIND(ARRAY)};
    struct net *found = NULL;
    TRY(find(runtime, net, &found));
    TRY(param_store(&expected, &runtime->host.errors, rows, &(int){0}, &rows));
    return net_write(found, field, &rows.array);
}

mpmrt_status mpmrt_net_totals(mpmrt_runtime *runtime, mpmrt_handle net,
                              const mpmrt_entry **totals) {
    ENTER(runtime);
    struct net *found = NULL;
    report made = {0};
    TRY(find(runtime, net, &found));
    return runtime_return(runtime, net_report_totals(found, &made), &made, totals);
}
