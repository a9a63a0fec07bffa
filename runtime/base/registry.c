#include "base/registry.h"

#include <stdlib.h>
#include <string.h>

mpmrt_status registry_reserve(registry *registry) {
    while (registry->first_free < registry->capacity &&
           registry->slots[registry->first_free].class) {
        registry->first_free++;
    }
    if (registry->first_free < registry->capacity) {
        return MPMRT_OK;
    }
    uint32_t capacity = 2 * registry->capacity + 32;
    registry_slot *grown = realloc(registry->slots, capacity * sizeof *grown);
    if (!grown) {
        return OUT_OF_MEMORY(registry->errors);
    }
    memset(grown + registry->capacity, 0, (capacity - registry->capacity) * sizeof *grown);
    registry->slots = grown;
    registry->capacity = capacity;
    return MPMRT_OK;
}

mpmrt_handle registry_add(registry *registry, const object_class *class, void *object,
                          void *owner) {
    registry_slot *slot = &registry->slots[registry->first_free];
    *slot = (registry_slot){class, object, owner, slot->generation + 1};
    return (mpmrt_handle){registry->first_free++, slot->generation};
}

registry_slot *registry_slot_of(const registry *registry, mpmrt_handle handle) {
    registry_slot *slot = handle.index < registry->capacity ? &registry->slots[handle.index] : NULL;
    return slot && slot->class && slot->generation == handle.generation ? slot : NULL;
}

static const char *article_for(const char *noun) {
    return strchr("aeiou", noun[0]) ? "an" : "a";
}

mpmrt_status registry_find(const registry *registry, mpmrt_handle handle, const object_class *class,
                           const void *owner, void **object) {
    const registry_slot *slot = registry_slot_of(registry, handle);
    errors *errors = registry->errors;
    if (!slot) {
        return FAIL(errors, MPMRT_ERROR_HANDLE, "the %s has been closed or released", class->name);
    }
    if (slot->class != class) {
        return FAIL(errors, MPMRT_ERROR_HANDLE, "%s %s is needed, and this is %s %s",
                    article_for(class->name), class->name, article_for(slot->class->name),
                    slot->class->name);
    }
    if (owner && slot->owner != owner) {
        return FAIL(errors, MPMRT_ERROR_HANDLE, "the %s belongs to another simulation",
                    class->name);
    }
    *object = slot->object;
    return MPMRT_OK;
}

static void free_slot(registry *registry, uint32_t index) {
    registry_slot *slot = &registry->slots[index];
    if (slot->class->free) {
        slot->class->free(slot->object);
    }
    *slot = (registry_slot){.generation = slot->generation};
    registry->first_free = index < registry->first_free ? index : registry->first_free;
}

void registry_release(registry *registry, registry_slot *slot) {
    for (uint32_t i = 0; !slot->owner && i < registry->capacity; i++) {
        if (registry->slots[i].class && registry->slots[i].owner == slot->object) {
            free_slot(registry, i);
        }
    }
    free_slot(registry, (uint32_t)(slot - registry->slots));
}

void registry_free(registry *registry) {
    for (uint32_t i = 0; i < registry->capacity; i++) {
        if (registry->slots[i].class && !registry->slots[i].owner) {
            registry_release(registry, &registry->slots[i]);
        }
    }
    free(registry->slots);
}
