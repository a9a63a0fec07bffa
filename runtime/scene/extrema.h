/* Measures the extremes of a world's particles, colliders and emitters. */
#pragma once

#include "scene/extrema_shared.h"
#include "world/world.h"

typedef struct extrema {
    particle_extrema all;         /* its speed covers colliders and emitters too */
    particle_extrema coupled_sph; /* of the SPH particles in an MPM simulation */
    double collider_speed, collider_acceleration;
    size_t stiffest;    /* the material with the fastest signal */
    double compression; /* the greatest mean compression of a liquid with an automatic modulus */
    size_t most_compressed; /* that liquid */
    bool can_flow;          /* some particle is not of an elastic solid */
    double least_momentum;  /* among moving materials, the least of top speed times least mass */
} extrema;

/* The acceleration covers where the particles are headed, for the next `ahead` seconds. */
mpmrt_status extrema_measure(world *world, double ahead, extrema *extrema);

/* Refuses a state or a force that is not finite, and names it. */
mpmrt_status extrema_check(world *world, const extrema *extrema);
