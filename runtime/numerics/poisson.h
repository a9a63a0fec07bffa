/* Conjugate gradients with a multigrid preconditioner, on a box of cells. numerics/poisson.glsl
 * states the problem. The results repeat to the bit. */
#pragma once

#include "gpu/kernel.h"
#include "numerics/shared.h"

typedef struct poisson {
    int dimension, level_count;
    double levels[POISSON_LEVELS][4]; /* cells along each axis, and the first index */
    size_t cell_count, plane_size;
    buffer links, planes, solution, parts;
    kernel *multigrid[MG_BOTTOM + 1], *conjugate;
} poisson;

typedef struct poisson_goal {
    double share; /* of the first residual that may be left, in the 2-norm and the max norm */
    double floor; /* a max norm that is small enough, whatever the first residual */
    int64_t max_iterations;
    bool resumes; /* RIGHT is the residual of the present solution, which the solve adds to */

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

/* Makes room for a box with that many cells along each axis. */
mpmrt_status poisson_resize(poisson *poisson, const double *size);

void poisson_bind(const poisson *poisson, kernel *kernel);

/* Builds the coarse levels from the links. They then serve any number of solves. */
void poisson_prepare(const poisson *poisson);

/* Starts from zero, unless the goal resumes. Overwrites the plane RIGHT. */
poisson_outcome poisson_solve(const poisson *poisson, poisson_goal goal);
