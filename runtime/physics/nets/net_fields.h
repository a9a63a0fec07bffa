/* How a script reads, writes and pins a net's knots. */
#pragma once

#include "io/dataset.h"
#include "physics/nets/net.h"
#include "rigid/collider.h"

/* Sets a knot's place, which is from the domain's near corner. */
void motion_place(knot_motion *motion, vector place);

mpmrt_status net_read(const net *net, const char *field, mpmrt_array *rows);
mpmrt_status net_write(net *net, const char *field, const mpmrt_array *rows);
mpmrt_status net_report_totals(const net *net, report *report);
mpmrt_status net_dataset(const net *net, dataset **made);

/* Keys: at, collider. Without `at`, unpinning frees every knot. */
mpmrt_status net_pin(net *net, const mpmrt_entry *settings, bool pinning);

/* `at` is an array of points or a shape; `holder` may be NULL. */
mpmrt_status net_pin_knots(net *net, mpmrt_value at, const collider *holder, bool pinning);
