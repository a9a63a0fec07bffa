/* The solvers by name, and the error for a feature that a solver lacks. */
#pragma once

#include "base/error.h"

typedef enum solver_kind { SOLVER_MPM, SOLVER_SPH, SOLVER_PBF, SOLVER_INCOMPRESSIBLE } solver_kind;

extern const char *const solver_names[];

/* Sets of solvers, for what only some of them can do. */
enum {
    BY_MPM = 1 << SOLVER_MPM,
    BY_SPH = 1 << SOLVER_SPH,
    BY_PBF = 1 << SOLVER_PBF,
    BY_INCOMPRESSIBLE = 1 << SOLVER_INCOMPRESSIBLE,
    BY_GRIDS = BY_MPM | BY_INCOMPRESSIBLE,
    BY_NEIGHBOURS = BY_SPH | BY_PBF,
    BY_ALL = BY_GRIDS | BY_NEIGHBOURS,
};

static inline bool is_able(int solver, unsigned able) {
    return able >> solver & 1;
}

/* Refuses a solver that is not in the set `able`, and names the solvers that are. The format says
 * what has been asked for. */
PRINTF_LIKE(4)
mpmrt_status require_solver(errors *errors, int solver, unsigned able, const char *format, ...);
