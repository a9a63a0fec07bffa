/* The state of the system "materials": the table of parameters on the GPU, and an index by name
 * that keeps look-ups quick among thousands of materials. */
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
    bool table_is_current; /* apart from the rows in the list that first_stale begins */
    material *first_stale;
    namesakes *names; /* a hash table with linear probing, at most half full */
    size_t name_slots;
    uint64_t stiffness_revision; /* the world's revision when automatic moduli were last chosen */
} material_set;

static inline material_set *material_set_of(const world *world) {
    return world_system(world, "materials");
}

/* Makes room for the name of one more material, so that names_enter cannot fail. */
mpmrt_status names_reserve(const world *world);
void names_enter(material *material);

/* Call it after materials have been removed, moved or claimed. */
void names_rebuild(const world *world);
namesakes names_find(const world *world, const char *name);
