/* The air: its parameters and its grid, as physics/air/air.glsl describes it. solvers/air moves it.
 */
#pragma once

#include "world/coupling_interval.h"
#include "world/world.h"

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
    turn turn;
    double unexchanged; /* seconds of heat since the particles and the air last met */
    bool is_projected;
    double divergence_before, divergence_after, iterations; /* of the last projection */
} air_state;

typedef struct air {
    world *world;
    int64_t serial;
    air_state state;
    int sides[MAX_FACES];
    double cells[3], size[3]; /* the second has one more along an axis that is not periodic */
    double spacing[3];
    buffer planes;
} air;

extern const object_class air_class;

mpmrt_status air_create(world *world, const mpmrt_entry *settings, air **created);
void air_free(void *air);
mpmrt_status air_serialize(codec *codec, void *air);

/* NULL if it has none. */
static inline air *air_of(const world *world) {
    return world->airs.count > 0 ? world->airs.items[0] : NULL;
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

/* Drag on fine grains takes all their slip in a turn, and would overshoot in a longer substep. */
static inline double air_longest_substep(const world *world) {
    const air *air = air_of(world);
    return air && air->state.turn.span > 0 ? fmax(air->state.turn.span, air->state.turn.elapsed)
                                           : INFINITY;
}

void air_bind(const air *air, kernel *kernel);

/* Ends its turn, before a script changes it. */
mpmrt_status air_interrupt(air *air);

/* All its planes, as floats, in one column. Free them. */
mpmrt_status air_download(const air *air, mpmrt_array *planes);
