/* Puts colliders, sinks and moved walls into a world, and takes them out. */
#pragma once

#include "rigid/collider.h"

/* Makes a collider at rest, with its pivot at its centroid. It is not in the world yet. */
mpmrt_status collider_make(world *world, role role, const shape *shape, collider **made);
void collider_free(void *object);

/* Puts a collider in the world, or frees it if that fails. */
mpmrt_status collider_enter(collider *collider);
void collider_withdraw(void *object);

/* Removes the particles from `first_row` on that are inside a collider from `first_collider` on. */
mpmrt_status colliders_clear_inside(world *world, size_t first_collider, size_t first_row,
                                    size_t *removed);

/* How many with this role have been made, including those since removed. */
uint32_t colliders_made(const world *world, role role);

extern const object_class sink_class;

mpmrt_status sink_create(world *world, const mpmrt_entry *settings, void **created);

/* Adds each collider's lines of the ledger. */
void colliders_report_ledger(const world *world, report *report);
