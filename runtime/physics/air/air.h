/* The air: its parameters and its grid, as physics/air/air.glsl describes it. solvers/air moves it.
 */
#pragma once

#include "physics/heat/heat_state.h"
#include "world/coupling_interval.h"

typedef enum side { SIDE_WALL, SIDE_OPEN, SIDE_INFLOW, SIDE_PERIODIC } side;

typedef struct air_values {
    vector wind;
    double density, viscosity, conductivity, heat_capacity;
    double vorticity_confinement, smoke_lifetime, extinction;
    double tolerance;
    int64_t max_iterations;
} air_values;

typedef struct air_state {
    air_values values;
    coupling_interval interval;
    double unexchanged; /* seconds of heat since the particles and the air last met */
    bool is_projected;
    double divergence_before, divergence_after, iterations; /* of the last projection */
} air_state;

typedef struct air {
    PART_MEMBERS;
    air_state state;
    int sides[MAX_FACES];
    double cells[3], size[3]; /* the second has one more along an axis that is not periodic */
    double spacing[3];
    buffer planes;
} air;

extern const object_class air_class;
extern const part_class air_parts;

mpmrt_status air_create(world *world, const mpmrt_entry *settings, void **created);

/* NULL if it has none. */
static inline air *air_of(const world *world) {
    return world_parts(world, "air")->count > 0 ? world_parts(world, "air")->items[0] : NULL;
}

static inline size_t air_plane_size(const air *air) {
    return (size_t)(air->size[0] * air->size[1] * air->size[2]);
}

/* Velocity along each axis, warmth and smoke. As many as the axes follow, of what drags it. */
static inline int air_carried_planes(const air *air) {
    return air->world->settings.dimension + 2;
}

static inline double air_cell_mass(const air *air) {
    return air->state.values.density * air->spacing[0] * air->spacing[1] * air->spacing[2];
}

void air_bind(const air *air, kernel *kernel);

/* Ends its turn, before a script changes it. */
mpmrt_status air_interrupt(air *air);

/* All its planes, as floats, in one column. Free them. */
mpmrt_status air_download(const air *air, mpmrt_array *planes);
