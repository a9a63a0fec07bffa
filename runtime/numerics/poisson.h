/* Conjugate gradients with a multigrid preconditioner, on a box of cells. numerics/poisson.glsl
 * states the problem. The results repeat to the bit. */
#pragma once

#include "numerics/poisson_shared.h"
#include "numerics/relay.h"

typedef struct poisson {
    int dimension, level_count, bottom_level;
    double levels[POISSON_LEVELS][4]; /* cells along each axis, and the first index */
    size_t cell_count, plane_size;
    buffer links, planes, solution;
    buffer progress; /* begins with the last solve's poisson_status */
    relay relay;
    kernel *preparer, *stages[POISSON_STAGES];
} poisson;

typedef struct poisson_goal {
    double share; /* of the first residual that may be left, in the 2-norm and the max norm */
    double floor; /* a max norm that is small enough, whatever the first residual */
    int64_t max_iterations;
    bool resumes;   /* RIGHT is the residual of the present solution, which the solve adds to */
    bool has_guess; /* DIRECTION holds a guess, which saves iterations and changes no tolerance */

    /* May be NULL. Adds to PRODUCT a further symmetric, positive operator times DIRECTION. */
    void (*add_term)(void *user);
    void *user;
} poisson_goal;

typedef struct poisson_outcome {
    int64_t iterations;
    double before, after; /* the greatest residuals */
    bool has_converged;
} poisson_outcome;

void poisson_init(poisson *poisson, gpu *gpu, memory_account *account, int dimension);
void poisson_free(poisson *poisson);

/* Starts to compile what poisson_resize will need. */
void poisson_request_kernels(const poisson *poisson);

/* Makes room for a box with that many cells along each axis. */
mpmrt_status poisson_resize(poisson *poisson, const double *size);

void poisson_bind(const poisson *poisson, kernel *kernel);

/* Builds the coarse levels from the links. They then serve any number of solves. */
void poisson_prepare(poisson *poisson);

/* Starts from zero, unless the goal resumes. Overwrites the plane RIGHT. If the device can end the
 * iterations by itself, this does not wait for it. */
void poisson_start(poisson *poisson, poisson_goal goal);

/* Of the last solve. It waits for the GPU. */
poisson_outcome poisson_read_outcome(const poisson *poisson);

static inline poisson_outcome poisson_solve(poisson *poisson, poisson_goal goal) {
    poisson_start(poisson, goal);
    return poisson_read_outcome(poisson);
}
