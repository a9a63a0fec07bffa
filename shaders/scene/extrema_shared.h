// The extremes of the particles' state, from which time steps and the scales of sums are chosen.
#pragma once
#include "base/shared.h"

// No member is negative, and a mass is divided by the volume of a cell.
SHARED_STRUCT(particle_extrema, ParticleExtrema) {
    float speed;
    float signal;   // the speed of waves, raised for viscosity
    float shear;    // the change of velocity across a cell
    float stress;   // over density
    float pressure; // in magnitude
    float share;    // of a cell
    float mass, least_mass;
    float acceleration;      // by the forces
    float viscosity;         // kinematic
    float ripple;            // the speed of the shortest capillary wave
    float3 low, high;        // the bounds of the positions, in cells
    float strain;            // volumetric, in magnitude, of particles whose strain is averaged
    float bulk, least_bulk;  // the bulk moduli of those particles
    float stretch;           // of an edge, over that at which its particle splits
    float unstable;          // the speed of waves, in a solid that cracks or is far stretched
    uint bad_particle;       // the complement of the id of one whose state is not finite, or 0
    uint bad_force;          // the index from 1 of a force that is not finite, or 0
    uint count, compression; // the second in 256ths of a liquid particle's volume, up to 15 each
};

// How each member is reduced. The GPU's table has a word for each, in this order, with sums last.
// clang-format off
#define EACH_EXTREMUM(MAX, MIN, CULPRIT, SUM)                                                      \
    MAX(speed) MAX(signal) MAX(shear) MAX(stress) MAX(pressure) MAX(share) MAX(acceleration)       \
    MAX(viscosity) MAX(ripple) MAX(strain) MAX(stretch) MAX(unstable)                              \
    MAX(mass) MAX(bulk) MAX(high[0]) MAX(high[1]) MAX(high[2])                                     \
    MIN(least_mass) MIN(least_bulk) MIN(low[0]) MIN(low[1]) MIN(low[2])                            \
    CULPRIT(bad_particle) CULPRIT(bad_force) SUM(count) SUM(compression)
// clang-format on
#define ONE_WORD(member) +1 // NOLINT(bugprone-macro-parentheses): a term of the sum below
SHARED_INT(EXTREMA_WORDS, 0 EACH_EXTREMUM(ONE_WORD, ONE_WORD, ONE_WORD, ONE_WORD));
