/* The air as an object of a script: its parameters, and the grid of physics/air/air.glsl. */
#pragma once

#include "physics/air/shared.h"
#include "physics/heat/heat_state.h"
#include "world/coupling_interval.h"

typedef struct air_values {
    vector wind;
    double density, viscosity, conductivity, heat_capacity;
    double vorticity_confinement, smoke_lifetime, extinction;
    double tolerance;
    int64_t max_iterations;
} air_values;

typedef struct air {
    PART_MEMBERS;
    air_values values;
    buffer planes;
    int sides[MAX_FACES];
    double cells[3], spacing[3];
    double size[3]; /* of a plane: one more than `cells` along an axis that is not periodic */
    coupling_interval interval;
    double unexchanged; /* the seconds for which heat has yet to pass to and from the particles */
    bool is_projected;
    double divergence_before, divergence_after, iterations; /* of the last projection */
} air;

extern const object_class air_class;
extern const part_class air_parts;

mpmrt_status air_create(world *world, const mpmrt_entry *settings, void **created);

/* NULL if the world has no air. */
static inline air *air_of(const world *world) {
    const list *parts = world_parts(world, "air");
    return parts->count > 0 ? parts->items[0] : NULL;
}

static inline size_t air_plane_size(const air *air) {
    return (size_t)(air->size[0] * air->size[1] * air->size[2]);
}

static inline double air_cell_mass(const air *air) {
    return air->values.density * air->spacing[0] * air->spacing[1] * air->spacing[2];
}

void air_bind(const air *air, kernel *kernel);

/* Ends the coupling interval, before a script changes the air. */
mpmrt_status air_interrupt(air *air);

/* Reads all the planes into one column of floats, which the caller frees. */
mpmrt_status air_download(const air *air, mpmrt_array *planes);
void air_upload(const air *air, const mpmrt_array *planes);
