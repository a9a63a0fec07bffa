/* Puts colliders, sinks and moved walls into a world, and takes them out. */
#pragma once

#include "rigid/collider.h"

/* Makes one at rest where its shape is, with its pivot at its centroid, and not yet in the world.
 */
mpmrt_status collider_make(world *world, role role, const shape *shape, collider **made);

void collider_free(void *collider);

/* Puts it in the world, or frees it if that fails. */
mpmrt_status collider_enter(collider *collider);

void collider_withdraw(void *collider);

mpmrt_status sink_create(world *world, const mpmrt_entry *settings, void **created);

extern const object_class sink_class;

/* Adds each collider's lines of the ledger. */
void colliders_report_ledger(const world *world, report *report);
