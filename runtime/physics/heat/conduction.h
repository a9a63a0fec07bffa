/* Advances the particles' heat on a sparse grid of its own, which takes them in any order. */
#pragma once

#include "physics/heat/heat_state.h"

enum { HEAT_BUFFERS = 7 };

typedef struct heat_solver {
    heat_state state;
    buffer buffers[HEAT_BUFFERS];
    size_t table_size; /* of the hash table of blocks */
    size_t layer_size; /* in nodes */
    double top_speed;  /* of any particle, at the last update */
    bool has_explosive, has_warned_of_steps;
} heat_solver;

void heat_solver_init(system_state *system);
void heat_solver_free(system_state *system);
void heat_request_kernels(const system_state *system);

/* Advances heat and counts `seconds` down to 0, so that a call that is interrupted can go on. */
mpmrt_status heat_conduct(heat_solver *solver, double *seconds);
