/* The extremes of the particles' state, which time steps and the scales of sums are chosen from. */
#pragma once

#include "world/world.h"

/* As in scene/extrema.comp. A mass here is divided by the volume of a cell. */
typedef struct particle_extrema {
    float speed;
    float signal;   /* the speed of waves, raised for viscosity */
    float shear;    /* the change of velocity across a cell */
    float stress;   /* over density */
    float pressure; /* in magnitude */
    float share;    /* of a cell */
    float mass, least_mass;
    float acceleration;     /* by the forces */
    float viscosity;        /* kinematic */
    float ripple;           /* the speed of the shortest one */
    float low[3], high[3];  /* of their places, in cells */
    float strain;           /* volumetric, in magnitude, of those that are averaged */
    float bulk, least_bulk; /* moduli of the same */
    float stretch;          /* of an edge, over that at which its particle splits */
    float unstable;         /* the speed of waves, in a solid that cracks or is far stretched */
    uint32_t unsound_id;    /* of a particle whose state is not finite, or 0 */
    uint32_t unsound_force; /* the place from 1 of a force that is not finite, or 0 */
    uint32_t count, compression; /* sums; the second in 256ths of a liquid's volume, up to 15 */
} particle_extrema;

typedef struct extrema {
    particle_extrema all; /* its speed covers colliders and emitters too */
    particle_extrema guests;
    double collider_speed, collider_acceleration;
    size_t stiffest;        /* the material with the fastest signal */
    double compression;     /* the greatest mean of a liquid whose modulus is automatic */
    size_t most_compressed; /* that liquid */
    bool can_flow;          /* some particle is not of an elastic solid */
    double least_momentum;  /* of a moving material: its top speed times its least mass */
} extrema;

/* The acceleration covers where the particles are headed, for the next `ahead` seconds. */
mpmrt_status extrema_measure(world *world, double ahead, extrema *extrema);

/* Refuses a state or a force that is not finite, and names it. */
mpmrt_status extrema_check(world *world, const extrema *extrema);
