/* What the world asks of a method of simulation. */
#pragma once

#include "gpu/buffer.h"

typedef struct world world;

/* A run of substeps that share one time step. */
typedef struct stretch {
    double dt;
    int64_t count;
} stretch;

typedef struct solver_class {
    mpmrt_status (*create)(world *world, void **solver);
    void (*free)(void *solver);

    /* The substeps that come next. Asking changes no result. */
    mpmrt_status (*plan)(void *solver, stretch *next);

    /* Takes substeps no more and no longer than planned, and moves the clock. It stops early to
     * plan again, or when interrupted. */
    mpmrt_status (*run)(void *solver, stretch stretch);

    /* Gives a float for each particle, in their order of storage. */
    mpmrt_status (*smooth_pressure)(void *solver, const buffer **values);
} solver_class;
