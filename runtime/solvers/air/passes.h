/* What the passes over the air share: their scratch buffers, and how they are run. */
#pragma once

#include "numerics/poisson.h"
#include "sim/air.h"

/* Each is named after its block in the shaders. */
enum { AIR_WORK, AIR_GAUGES, AIR_SUMS, AIR_HEATERS, AIR_BUFFERS };

typedef struct air_flow {
    subsystem base;
    buffer buffers[AIR_BUFFERS];
    poisson poisson;
    bool has_warned;
} air_flow;

/* As in air/work.glsl. */
typedef struct air_gauges {
    uint64_t outflow;
    uint32_t open_cells;
    float crossings;      /* of cells in a second, by the fastest air */
    float drag;           /* the most of any particle, in 1/s */
    float particle_speed; /* the most */
} air_gauges;

mpmrt_status air_kernel(air_flow *flow, const char *path, kernel **found);

/* Runs a shader with a thread for each cell, for a step of `seconds`. */
mpmrt_status air_pass(air_flow *flow, const char *path, double seconds);

/* Waits for the GPU. */
air_gauges air_read_gauges(air_flow *flow);

/* Makes room, finds the cells in colliders and the eddies, and starts the gauges afresh. */
mpmrt_status air_prepare(air_flow *flow);

/* One step, after air_prepare has found those crossings. A step of 0 only projects. */
mpmrt_status air_step(air_flow *flow, double seconds, double crossings);
