/* The table of objects that users hold by handle. A handle is a slot's index and generation, so a
 * stale handle is detected even after its slot has been reused. */
#pragma once

#include "base/report.h"

typedef struct object_class {
    const char *name;
    /* `key` is the entry that is wanted, or NULL for all. Other costly entries may be left out. */
    mpmrt_status (*report)(void *object, const char *key, report *report);
    mpmrt_status (*assign)(void *object, const mpmrt_entry *settings); /* NULL if read-only */
    void (*free)(void *object);   /* NULL if its owner frees it */
    void (*remove)(void *object); /* takes it out of its simulation; NULL if that is not allowed */
} object_class;

typedef struct registry_slot {
    const object_class *class; /* NULL while the slot is free */
    void *object, *owner;
    uint32_t generation;
} registry_slot;

typedef struct registry {
    errors *errors;
    registry_slot *slots;
    uint32_t capacity, first_free; /* no slot below first_free is free */
} registry;

/* After registry_reserve has succeeded, one registry_add cannot fail. */
mpmrt_status registry_reserve(registry *registry);
mpmrt_handle registry_add(registry *registry, const object_class *class, void *object, void *owner);

/* NULL if the handle is stale. */
registry_slot *registry_slot_of(const registry *registry, mpmrt_handle handle);

/* Refuses a handle that is stale, of another class or, unless `owner` is NULL, of another owner. */
mpmrt_status registry_find(const registry *registry, mpmrt_handle handle, const object_class *class,
                           const void *owner, void **object);

/* Frees an object, after all the objects that it owns. */
void registry_release(registry *registry, registry_slot *slot);
void registry_free(registry *registry);
