// What C and GLSL share about the air.
#pragma once
#include "base/shared.h"

SHARED_INT(SIDE_WALL, 0);
SHARED_INT(SIDE_OPEN, 1);
SHARED_INT(SIDE_INFLOW, 2);
SHARED_INT(SIDE_PERIODIC, 3);

SHARED_INT(LABEL_STAGES, 3);    // of label_regions.comp
SHARED_INT(AIR_SCALARS, 2);     // the planes of temperature and smoke, in air.glsl
SHARED_INT(WORK_PLANES, 13);    // in work.glsl
SHARED_INT(AIR_SCALAR_SUMS, 4); // in grain.glsl, where two vectors follow them

// The maxima that limit the coupling interval, and then what is known of the regions.
SHARED_STRUCT(air_extrema, AirExtrema) {
    maximum_float crossings; // cells per second, summed over the axes
    maximum_float drag;      // of a particle, in 1/s
    maximum_float particle_speed;
    bool32 has_new_obstacles; // since the regions were labelled
    bool32 has_sealed_air;    // when they were
};

// A sealed region has its sums for two moments of a step.
SHARED_UINT(BEFORE_ADVECTION, 0);
SHARED_UINT(BEFORE_PROJECTION, 1);
SHARED_STRUCT(region_sums, RegionSums) {
    wide_int outflow; // the sum of the divergences
    uint cells;
    uint inlet; // the greatest node at an inflow side, or 0
};

// The loads that loads.comp sums for a collider. Kinds 0 to 5 are the rows of its added mass.
SHARED_UINT(BY_MOMENTUM, 6);  // that its faces lose on taking its velocity
SHARED_UINT(BY_SOLUTION, 7);  // the pressure that was solved for
SHARED_UINT(BY_DIRECTION, 8); // the pressure in the solve's search direction

SHARED_STRUCT(body_row, AirBody) {
    int4 first, size;   // the box of cells that holds its faces
    float3 middle;      // its centroid, from its anchor
    uint is_small;      // it blocks no cell, and is dragged as a grain is
    float mobility[36]; // its motion per load, where a load is in cell masses times m/s
    float3 velocity_change, spin_change; // for follow_bodies.comp
};
