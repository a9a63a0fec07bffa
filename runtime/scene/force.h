/* An acceleration of the particles, by a file in shaders/forces or by a user's own GLSL. */
#pragma once

#include "constitutive/material.h"
#include "world/user_glsl.h"

enum { MAX_FORCES = 32 }; /* the bits of a word of load_members */

typedef struct force {
    world *world;
    int64_t serial;
    int slot; /* the least that was free, so that a force made again finds its shaders compiled */
    char kind[EMBEDDED_NAME_SIZE];
    char title[320]; /* what messages call it */
    user_glsl user_glsl;
    region *region; /* NULL if it acts everywhere */
    const material *material;
    double members; /* of a load: the particles that share it; else 0 */
    bool has_warned;
} force;

extern const object_class force_class;

mpmrt_status force_create(world *world, const mpmrt_entry *settings, force **created);
void force_free(void *force);

/* With the buoyancy of hot materials, and what subsystems add; each counts as one. */
size_t forces_count(const world *world);

/* Writes generated/forces.glsl. */
void forces_write_glsl(const world *world, text *glsl);
void forces_bind(const world *world, kernel *kernel);
