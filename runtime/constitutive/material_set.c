#include "constitutive/material_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

/* The slot that holds the name, or else the free slot where it would go. */
static namesakes *slot_for(const material_set *set, const char *name) {
    uint64_t hash = 0;
    for (const char *c = name; *c; c++) {
        hash = random_mix(hash, (uint64_t)*c);
    }
    for (;; hash++) {
        namesakes *slot = &set->names[hash % set->name_slots];
        if (!slot->newest || strcmp(slot->newest->name, name) == 0) {
            return slot;
        }
    }
}

mpmrt_status names_reserve(const world *world) {
    material_set *set = material_set_of(world);
    if (2 * world->materials.count < set->name_slots) {
        return MPMRT_OK;
    }
    size_t slots = 4 * world->materials.count + 16;
    namesakes *names = calloc(slots, sizeof *names);
    if (!names) {
        return OUT_OF_MEMORY(world->errors);
    }
    free(set->names);
    set->names = names;
    set->name_slots = slots;
    names_rebuild(world);
    return MPMRT_OK;
}

void names_enter(material *material) {
    namesakes *slot = slot_for(material_set_of(material->world), material->name);
    *slot = (namesakes){material, slot->unclaimed + material->is_unclaimed};
}

void names_rebuild(const world *world) {
    const material_set *set = material_set_of(world);
    for (size_t i = 0; i < set->name_slots; i++) {
        set->names[i] = (namesakes){0};
    }
    FOR_EACH(material, each, &world->materials) {
        names_enter(each);
    }
}

namesakes names_find(const world *world, const char *name) {
    const material_set *set = material_set_of(world);
    return set->name_slots > 0 ? *slot_for(set, name) : (namesakes){0};
}
