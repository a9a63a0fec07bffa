/* Advances the knots over one coupling interval, by extended position-based dynamics. */
#pragma once

#include "numerics/bins.h"
#include "numerics/relay.h"
#include "physics/nets/net.h"
#include "rigid/collider.h"

enum { NET_RESULTS, SPRING_SUMS, AIR_IMPULSES, NET_GLYPHS, XPBD_BUFFERS };

typedef struct net_results {
    net_extrema extrema;
    net_load loads[MAX_COLLIDERS];
} net_results;

typedef struct interval_plan {
    double span;         /* over which the particles and the colliders take their impulses */
    double seconds;      /* by which the knots advance, to reach the end of the span */
    double contact_time; /* sets the stiffness of the springs to particles */
    double longest_step, widest_spacing, total_mass;
    size_t knots; /* of the nets that have not been removed */
} interval_plan;

typedef struct xpbd {
    net_pool pool;
    buffer buffers[XPBD_BUFFERS];
    bins at_start, latest; /* the knots at the start of the interval, and of a later round */
    relay relay;
    interval_plan plan;
    bool has_warned;
} xpbd;

void xpbd_request_kernels(const system_state *system);

/* `bins` is NULL for a shader that searches no neighbours. */
mpmrt_status xpbd_kernel(xpbd *xpbd, const char *path, const bins *bins, kernel **found);

/* Advances the knots as planned, and gives the particles and the air their reactions. The colliders
 * must be loaded. It waits for the GPU. */
mpmrt_status xpbd_advance(xpbd *xpbd, net_results *results);
