/* The state of a substep of SPH, PBF or the incompressible solver, and what each of those methods
 * supplies. The passes work on it, and the stepper runs the passes. */
#pragma once

#include "numerics/bins.h"
#include "scene/extrema.h"
#include "step/retry.h"

typedef struct stepper stepper;

/* The step to choose, and the longest stable step, in seconds; infinite where nothing limits it. */
typedef struct step_limits {
    double chosen, stable;
} step_limits;

/* Lengths are in cells. */
typedef struct method {
    size_t size;            /* of the method's state, which begins with a stepper */
    const char *columns[3]; /* that the method adds to the particles */

    double smoothing_radii[2]; /* in 2D and in 3D */
    double list_radius;        /* of neighbour lists; if 0, the bins are the cells of a grid */
    double plane_range;        /* within which a particle sees a solid */
    double usual_travel, most_travel; /* of a particle in a substep */
    double viscous_share; /* the longest stable step, in dx^2 over the kinematic viscosity */
    bool predicts;        /* it finds neighbours where the particles will be after the substep */

    void (*init)(stepper *stepper); /* these two may be NULL */
    void (*free)(stepper *stepper);

    /* Requests the kernels of its own passes, with the slowest first. */
    void (*request)(const stepper *stepper);

    /* Any limit besides those of travel, viscosity and surface tension. */
    step_limits (*limit)(const stepper *stepper);

    /* A method without a grid has only `solve`. That, or else `gather`, ends with pass_finish. */
    mpmrt_status (*scatter)(stepper *stepper);
    mpmrt_status (*solve)(stepper *stepper);
    mpmrt_status (*gather)(stepper *stepper, bool is_solved, bool advecting);

    /* Judges a solve that is pending, once the substep is over and that takes no wait. */
    bool (*has_converged)(stepper *stepper);
} method;

typedef struct step_plan {
    uint64_t revision;  /* of the scene; 0 if the plan must be made again */
    int64_t start, end; /* the substep at which it was made, and that at which it lapses */
    int retries;        /* each of which has halved dt */
    extrema extrema;
    double dt, stable;
} step_plan;

/* The sums and extremes that passes leave in solvers/common/gauges.glsl. */
typedef struct readings {
    size_t longest_list, most_neighbours;
    double neighbours;                              /* of all particles */
    double worst_error, mean_error, mean_unsettled; /* of density, as shares */
} readings;

/* How well a substep was solved. */
typedef struct outcome {
    size_t particles;
    int64_t iterations;
    double divergence_before, divergence_after; /* in 1/s */
    bool is_unconverged;
    bool is_pending; /* the host has not waited for the last solve */
} outcome;

struct stepper {
    world *world;
    const method *method;
    bool is_coupled; /* it moves only the SPH particles of an MPM world: see solvers/mpm_sph */
    step_plan plan;

    /* The current substep. */
    double dt;
    double timer_weight; /* how many substeps its times stand for; 0 if it is not timed */
    tally_units units;
    int point_bits; /* in the fraction of a cell, in a sorted point's coordinates */
    bins bins;
    int slices; /* of a bin, along the last axis */
    buffer work, lists, status, gauges, tension, tension_sums;
    size_t list_room; /* in each neighbour list, in entries */
    buffer marks;     /* beside MPM, the bins near SPH's particles have this substep's `mark` */
    uint32_t mark;
    outcome outcome;

    /* The last accepted substep. Its gauges are read only if a script asks. */
    outcome last;
    buffer last_gauges;
    int untimed;       /* the substeps since the last that was timed */
    bool must_compact; /* pass_compact has failed, and the next plan tries it again */
    bool has_warned;
};
