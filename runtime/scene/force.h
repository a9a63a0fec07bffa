/* An acceleration of the particles, by a file in shaders/forces or by a user's own GLSL. */
#pragma once

#include <string.h>

#include "constitutive/material.h"
#include "world/region.h"
#include "world/user_glsl.h"

enum { MAX_FORCES = 32 };       /* the bits of a word of load_members */
enum { MAX_FORCE_BUFFERS = 4 }; /* of all forces, since a pass has only 16 storage blocks */

typedef struct force {
    PART_MEMBERS;
    int slot; /* the lowest that was free, so that a force made again reuses compiled shaders */
    char kind[EMBEDDED_NAME_SIZE];
    char title[320]; /* what messages call it */
    user_glsl user_glsl;
    mpmrt_entry buffers[MAX_FORCE_BUFFERS + 1]; /* by block, up to an entry with no key */
    region *region;                             /* NULL if it acts everywhere */
    const material *material;
    double members; /* how many particles share a load; 0 for other kinds */
} force;

typedef struct forces {
    system_state base;
    buffer load_members; /* by particle id, a bit for each load */
    bool has_warned_of_wind;
} forces;

static inline forces *forces_of(const world *world) {
    return world_system(world, "forces");
}

/* The parameters that forces/wind.glsl declares. */
enum { WIND_VELOCITY, WIND_DRAG };

static inline bool is_load(const force *force) {
    return strcmp(force->kind, "load") == 0;
}

static inline bool is_wind(const force *force) {
    return strcmp(force->kind, "wind") == 0;
}

extern const object_class force_class;

mpmrt_status force_create(world *world, const mpmrt_entry *settings, void **created);

/* Counts the script's forces and the systems'. All columns of accelerations count as one. */
size_t forces_count(const world *world);
