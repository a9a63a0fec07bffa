/* Heat's own sparse grid, and the passes over it. They take the particles in any order. */
#pragma once

#include "world/world.h"

/* Each is named after its block in the shaders. */
enum {
    HEAT_SURVEY,
    HEAT_TABLE,
    HEAT_SUMS,
    HEAT_NODES,
    HEAT_PORTS,
    HEAT_LINKS,
    HEATER_LIST,
    HEAT_BUFFERS
};

typedef struct heat_grid {
    world *world;
    buffer buffers[HEAT_BUFFERS];
    size_t table_size;
} heat_grid;

/* As in physics/heat/survey.comp. */
typedef struct heat_extrema {
    uint32_t blocks, table_full;
    uint32_t is_primed;  /* there is an explosive that has not gone off */
    uint32_t unsound_id; /* the complement of one whose temperature is out of range, or 0 */
    float speed;
    float conductance; /* the most that a cell full of one particle's kind would have */
    float pace;        /* the steps that a second needs */
    uint32_t
        unchanged[2]; /* the id of a material that lacks the colder or warmer phase that it needs */
} heat_extrema;

void heat_grid_init(heat_grid *grid, world *world);
void heat_grid_free(heat_grid *grid);

/* Lays the grid out around the particles. It waits for the GPU. `range` is that of temperatures. */
mpmrt_status heat_grid_extrema(heat_grid *grid, const double range[2], heat_extrema *extrema);

/* The particles must not have moved since the survey. */
mpmrt_status heat_grid_step(heat_grid *grid, const heat_extrema *extrema, substeps steps);
