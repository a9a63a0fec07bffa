/* What the passes over the air share: their scratch buffers, and how they are run. */
#pragma once

#include "numerics/poisson.h"
#include "physics/air/air.h"

/* Each is named after its block in the shaders. */
enum {
    AIR_WORK,
    AIR_GAUGES,
    AIR_SUMS,
    AIR_HEATERS,
    AIR_LEADERS,
    AIR_TALLIES,
    AIR_BODIES,
    AIR_LOADS,
    AIR_BUFFERS
};

typedef struct air_flow {
    system_state base;
    buffer buffers[AIR_BUFFERS];
    poisson poisson;
    struct air_bodies *bodies; /* NULL until there is a collider */
    bool has_warned;
} air_flow;

/* As in physics/air/work.glsl. */
typedef struct air_gauges {
    float crossings;      /* of cells in a second, by the fastest air */
    float drag;           /* the most of any particle, in 1/s */
    float particle_speed; /* the most */
} air_gauges;

static inline bool air_has_obstacles(const world *world) {
    return world->colliders.count > 0;
}

bool air_is_open(const air *air);

mpmrt_status air_kernel(air_flow *flow, const char *path, kernel **found);

/* Runs a shader with a thread for each cell, for a step of `seconds`. */
mpmrt_status air_pass(air_flow *flow, const char *path, double seconds);
void air_run(const air_flow *flow, kernel *kernel, double seconds);

/* Waits for the GPU. */
air_gauges air_read_gauges(air_flow *flow);

/* Makes room, finds the cells in colliders and the eddies, and starts the gauges afresh. */
mpmrt_status air_prepare(air_flow *flow);

/* One step, after air_prepare has found those crossings. A step of 0 only projects. The drag
 * that colliders expect follows the true one within `lag` seconds. */
mpmrt_status air_step(air_flow *flow, double seconds, double crossings, double lag);
