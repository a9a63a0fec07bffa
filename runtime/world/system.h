/* What acts on a world beside its solver, between two runs of substeps. */
#pragma once

#include "world/solver.h"

typedef struct system_state system_state;

enum { MARK_BYTES = 32 };

/* What it has for a picture: world/marks.glsl. */
typedef struct sketch {
    const buffer *marks;
    size_t count;
} sketch;

typedef struct system_class {
    size_t size; /* of its state, which begins with a subsystem */
    void (*init)(system_state *system_state);
    void (*free)(system_state *system_state);

    /* Comes before substeps, and may give the particles a force for them. It may be NULL. */
    mpmrt_status (*lead)(system_state *system_state);

    /* How many of these substeps may pass before its turn. */
    int64_t (*allow)(const system_state *system_state, substeps next);
    void (*tick)(system_state *system_state, substeps taken);

    /* Catches up with the clock if it is its turn, or if it `must`. */
    mpmrt_status (*follow)(system_state *system_state, bool must);

    /* It may be NULL, or leave the sketch empty. It changes no result. */
    mpmrt_status (*sketch)(system_state *system_state, int field_lines, sketch *sketch);
} system_class;

struct system_state {
    const system_class *class;
    world *world;
};
