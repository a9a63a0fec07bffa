/* What a world keeps about its materials as a whole: their table on the GPU, and an index by name,
 * so that finding one takes no longer among thousands. */
#pragma once

#include "constitutive/material.h"

/* The materials of one name. */
typedef struct namesakes {
    material *newest; /* NULL if there is none */
    size_t unclaimed; /* how many of them the script has not asked for */
} namesakes;

typedef struct material_set {
    system_state base;
    buffer table;
    bool table_is_current; /* but for the rows from first_stale on */
    material *first_stale;
    namesakes *names; /* a hash table */
    size_t name_slots;
    uint64_t stiffness_revision; /* of the scene that the automatic moduli were chosen for */
} material_set;

static inline material_set *material_set_of(const world *world) {
    return world_system(world, "materials");
}

/* Makes room for the name of one more material. */
mpmrt_status names_reserve(const world *world);
void names_enter(material *material);

/* Call it after materials have been removed, moved or claimed. */
void names_rebuild(const world *world);
namesakes names_find(const world *world, const char *name);
