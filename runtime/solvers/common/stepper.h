/* What the solvers of liquids share. Each substep is planned from the state alone, sorts the
 * particles, gives them their forces and the solids near them, lets a method find their velocities,
 * and moves them. The sort leaves behind the state that a retry goes back to. */
#pragma once

#include "numerics/bins.h"
#include "particles/extrema.h"
#include "solvers/common/gauges.h"
#include "step/retry.h"

typedef struct stepper stepper;

/* In seconds; infinite where nothing limits it. */
typedef struct step_limits {
    double chosen, stable;
} step_limits;

typedef struct method {
    size_t size;            /* of its state, which begins with a stepper */
    const char *columns[3]; /* that it adds to the particles */

    /* In cells. Without a radius, the bins are the cells of a grid. */
    double smoothing_radii[2]; /* in 2D and in 3D */
    double list_radius;
    double face_range;
    double usual_travel, most_travel; /* in a substep */
    double viscous_share;             /* of dx^2 over the kinematic viscosity, that a step may be */
    bool leads;                       /* it sorts by where the particles are headed */

    void (*init)(stepper *stepper); /* these two may be NULL */
    void (*free)(stepper *stepper);

    /* Its own, besides those of travel, viscosity and surface tension; may be NULL. */
    step_limits (*limit)(const stepper *stepper);

    /* Between them they fill the lanes that solvers/common/finish.comp reads. A method without a
     * grid has only the second. */
    mpmrt_status (*scatter)(stepper *stepper);
    mpmrt_status (*solve)(stepper *stepper);
    mpmrt_status (*gather)(stepper *stepper, bool is_solved);
} method;

typedef struct step_plan {
    uint64_t revision; /* of the scene; 0 if it must be made again */
    int64_t steps;
    int retries; /* of this substep, each of which has halved it */
    extrema extrema;
    double dt, stable;
} step_plan;

/* What a method has to say of a substep. */
typedef struct outcome {
    readings readings;
    int64_t iterations;
    double divergence_before, divergence_after; /* in 1/s */
    bool is_unconverged;
} outcome;

struct stepper {
    world *world;
    const method *method;
    bool is_guest; /* the world's solver is another: solvers/mpm_sph/mixed.c */
    step_plan plan;

    /* Of the substep that is being taken. */
    double dt;
    tally_units units;
    int point_bits; /* of a cell */
    bins bins;
    buffer work, lists, status, gauges;
    buffer tension, tension_sums;
    size_t list_words;
    outcome outcome;

    outcome last; /* of the last that was kept */
    bool has_warned;
};

mpmrt_status stepper_create(world *world, const method *method, void **solver);
void stepper_free(void *solver);

/* As in world/solver.h. */
mpmrt_status stepper_plan(void *solver, substeps *next);
mpmrt_status stepper_run(void *solver, substeps substeps);
mpmrt_status stepper_scatter(void *solver, double dt);
mpmrt_status stepper_update_grid(void *solver);
mpmrt_status stepper_gather(void *solver, bool advecting);
mpmrt_status stepper_compact(void *solver);
mpmrt_status stepper_derive(void *solver, derived field, buffer *values);
void stepper_diagnose(const void *solver, report *report);
void stepper_save_plan(const void *solver, void *saved_plan);
void stepper_restore_plan(void *solver, const void *saved_plan);
void stepper_serialize_plan(codec *codec, void *saved_plan);

/* A guest's part of a substep. It leaves the colliders' sums held, and the state before in the
 * spare storage. If the status is a failure, it has been undone, and is to be planned again. */
mpmrt_status stepper_lead(stepper *stepper, double dt, step_status *status);

/* Once the world's solver has taken the same substep. */
void stepper_keep_lead(stepper *stepper, const step_status *status);

/* The members of a solver_class that are the same for each. */
#define STEPPER_MEMBERS                                                                            \
    .free = stepper_free, .plan = stepper_plan, .run = stepper_run, .compact = stepper_compact,    \
    .derive = stepper_derive, .diagnose = stepper_diagnose, .plan_size = sizeof(int),              \
    .save_plan = stepper_save_plan, .restore_plan = stepper_restore_plan,                          \
    .serialize_plan = stepper_serialize_plan
