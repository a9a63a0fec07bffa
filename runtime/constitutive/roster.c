#include "constitutive/roster.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "constitutive/material.h"

/* The name's slot, or the free one where it would go. */
static namesakes *slot_for(const roster *roster, const char *name) {
    uint64_t hash = 0;
    for (const char *c = name; *c; c++) {
        hash = random_mix(hash, (uint64_t)*c);
    }
    for (;; hash++) {
        namesakes *slot = &roster->slots[hash % roster->size];
        if (!slot->newest || strcmp(slot->newest->name, name) == 0) {
            return slot;
        }
    }
}

mpmrt_status roster_reserve(roster *roster, const list *materials, errors *errors) {
    if (2 * materials->count < roster->size) {
        return MPMRT_OK;
    }
    size_t size = 4 * materials->count + 16;
    namesakes *slots = calloc(size, sizeof *slots);
    if (!slots) {
        return OUT_OF_MEMORY(errors);
    }
    free(roster->slots);
    *roster = (struct roster){slots, size};
    roster_rebuild(roster, materials);
    return MPMRT_OK;
}

void roster_free(roster *roster) {
    free(roster->slots);
    *roster = (struct roster){0};
}

void roster_enter(roster *roster, material *material) {
    namesakes *slot = slot_for(roster, material->name);
    *slot = (namesakes){material, slot->unclaimed + material->is_unclaimed};
}

void roster_rebuild(roster *roster, const list *materials) {
    for (size_t i = 0; i < roster->size; i++) {
        roster->slots[i] = (namesakes){0};
    }
    for (size_t i = 0; i < materials->count; i++) {
        roster_enter(roster, materials->items[i]);
    }
}

namesakes roster_find(const roster *roster, const char *name) {
    return roster->size > 0 ? *slot_for(roster, name) : (namesakes){0};
}
