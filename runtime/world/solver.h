/* What a world asks of the solver that moves its particles. */
#pragma once

#include "gpu/buffer.h"
#include "io/codec.h"
#include "world/shared.h"

typedef struct world world;

/* A run of substeps that share one time step. */
typedef struct substeps {
    double dt;
    int64_t count;
} substeps;

/* The fields that only a solver can work out. */
typedef enum derived { DERIVED_PRESSURE, DERIVED_ACCELERATION } derived;

typedef struct solver_class {
    const void *method; /* for `create`, where solvers share their functions; may be NULL */
    mpmrt_status (*create)(world *world, const void *method, void **solver);
    void (*free)(void *solver);

    /* As the hook of world/system.h, with the slowest shaders first. It may be NULL. */
    void (*request_kernels)(const void *solver);

    /* Splits particles and stiffens liquids as the state calls for, before substeps are planned. A
     * second call changes nothing. It may be NULL. */
    mpmrt_status (*adapt)(void *solver);

    /* The substeps that come next. Asking changes no result. */
    mpmrt_status (*plan)(void *solver, substeps *next);

    /* Takes substeps, no more and no longer than planned, and moves the clock. It stops early to
     * plan again, or when interrupted. */
    mpmrt_status (*run)(void *solver, substeps substeps);

    /* One substep in stages, of which the first and last set the world's stage. If the substep must
     * be planned again, `scatter` leaves the stage at STAGE_NONE, and `gather` leaves the clock
     * alone and sets the message to the reason. All three are NULL for a solver without a grid. */
    mpmrt_status (*scatter)(void *solver, double dt);
    mpmrt_status (*update_grid)(void *solver); /* called only if there are particles */
    mpmrt_status (*gather)(void *solver, bool advecting);

    /* Between stages: fills `rows` with the nodes, as node_rows, or takes their velocities back. */
    mpmrt_status (*export_nodes)(void *solver, buffer *rows, size_t *count);
    mpmrt_status (*import_nodes)(void *solver, const buffer *rows);

    /* Drops the particles that are marked as gone (world/fate.glsl). */
    mpmrt_status (*compact)(void *solver);

    /* Fills `values` with floats for each particle, in their order of storage. */
    mpmrt_status (*derive)(void *solver, derived field, buffer *values);
    bool smooths_pressure; /* else the field `pressure` is each particle's own, and not derived */

    /* How well the last substep was solved; may be NULL. */
    void (*diagnose)(const void *solver, report *report);

    /* Saves, checks or loads the solver's plan: the time step and scales on which the coming
     * substeps' results depend. If the codec has other parts, loading drops the plan. */
    void (*serialize)(void *solver, codec *codec);
} solver_class;
