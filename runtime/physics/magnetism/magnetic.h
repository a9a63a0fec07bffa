/* What magnetism adds to materials, to the settings and to a world. */
#pragma once

#include "constitutive/material.h"
#include "world/coupling_interval.h"

typedef struct magnetic {
    double susceptibility, saturation, remanence;
    vector magnetised_along;
} magnetic;

extern const extension magnetic_extension, applied_field_extension;
extern const material_hooks magnetic_hooks;

static inline const magnetic *magnetic_of(const material *material) {
    return material_extension(material, &magnetic_extension);
}

/* The setting magnetic_field, in A/m. */
static inline vector *applied_field(const settings *settings) {
    return settings_extension(settings, &applied_field_extension);
}

/* The start of the system's state, which magnets need too. */
typedef struct magnetism_state {
    system_state base; /* its parts are the magnets */
    coupling_interval interval;
} magnetism_state;

static inline magnetism_state *magnetism_of(const world *world) {
    return world_system(world, "magnetism");
}

static inline list *magnets_of(const world *world) {
    return &magnetism_of(world)->base.parts;
}
