// The buffers through which the liquid solvers' passes talk to each other and to the host.
#pragma once
#include "base/shared.h"

// The work lanes hold a vec4 for each sorted particle. prepare.comp fills the first two and the
// planes, and a method fills the rest.
SHARED_INT(MOTION, 0);     // the velocity with the forces' impulses, and the mass
SHARED_INT(PROPERTIES, 1); // viscosity, interfacial tension, slack, and the planes' count + IN_SINK
SHARED_INT(DRIFT, 2);      // the velocity to move by, and the pressure; before a grid, the old one
SHARED_INT(RESULT, 3);     // the new velocity, and J - 1
SHARED_INT(PUSHES, 4);     // the speed that each plane has given, if there are planes
SHARED_INT(STATE, 5);      // this and the next are free for the method
SHARED_INT(EXTRA, 6);
SHARED_INT(MAX_PLANES, 3);               // of nearby solids, each with a lane in the next two
SHARED_INT(PLANES, 7);                   // the normal, and the gap
SHARED_INT(OWNERS, PLANES + MAX_PLANES); // the solid's velocity, and its index
SHARED_INT(ROWS, OWNERS + MAX_PLANES);   // the velocity gradient, a lane for each axis
SHARED_INT(IN_SINK, 4);

// With many more, llvmpipe would silently end a shader's loops.
SHARED_UINT(MOST_NEIGHBOURS, 4096);

// The gauges before GAUGE_MEASURED are maxima, and the rest are sums.
SHARED_INT(GAUGE_LONGEST_LIST, 0); // in entries, of those that do not fit
SHARED_INT(GAUGE_MOST_NEIGHBOURS, 1);
SHARED_INT(GAUGE_WORST_ERROR, 2);
SHARED_INT(GAUGE_MEASURED, 3);
SHARED_INT(GAUGE_ERROR, 4);
SHARED_INT(GAUGE_UNSETTLED, 5);
SHARED_INT(GAUGE_NEIGHBOURS, 6);
SHARED_INT(GAUGES, 7);
SHARED_UINT(GAUGE_BINS, 256); // each is spread over this many, so that atomics seldom collide
SHARED_FLOAT(ERROR_UNITS, 32768);

SHARED_STRUCT(tension_node, TensionNode) {
    float4 sampled; // the share that liquids fill, that times their tension, and the open share
    float4 potential;
};
