/* What acts on a world beside its solver, between two runs of substeps. */
#pragma once

#include "world/solver.h"

typedef struct subsystem subsystem;

enum { MARK_BYTES = 32 };

/* What it has for a picture: world/marks.glsl. */
typedef struct sketch {
    const buffer *marks;
    size_t count;
} sketch;

typedef struct subsystem_class {
    size_t size; /* of its state, which begins with a subsystem */
    void (*init)(subsystem *subsystem);
    void (*free)(subsystem *subsystem);

    /* Comes before substeps, and may give the particles a force for them. It may be NULL. */
    mpmrt_status (*lead)(subsystem *subsystem);

    /* How many of these substeps may pass before its turn. */
    int64_t (*allow)(const subsystem *subsystem, stretch next);
    void (*tick)(subsystem *subsystem, stretch taken);

    /* Catches up with the clock if it is its turn, or if it `must`. */
    mpmrt_status (*follow)(subsystem *subsystem, bool must);

    /* It may be NULL, or leave the sketch empty. It changes no result. */
    mpmrt_status (*sketch)(subsystem *subsystem, int field_lines, sketch *sketch);
} subsystem_class;

struct subsystem {
    const subsystem_class *class;
    world *world;
};
