/* The passes of one turn of the nets. */
#pragma once

#include "numerics/bins.h"
#include "physics/nets/net_pool.h"
#include "rigid/collider.h"

/* Each is named after its block in the shaders. */
enum { NEXT_MOTIONS, TURN_GAUGES, KNOT_SUMS, AIR_IMPULSES, NET_MARKS, XPBD_BUFFERS };

/* As in physics/nets/turn.glsl. */
typedef struct turn_gauges {
    float top_speed;
    float deepest; /* that a particle is within a knot's reach, as a share */
    struct {
        int64_t sums[6];
        uint32_t id, padding;
    } loads[MAX_COLLIDERS];
} turn_gauges;

#define LOAD_SUM_UNITS 0x1p40

typedef struct turn_plan {
    double span;         /* over which the particles and the colliders take their impulses */
    double seconds;      /* that the knots move on by, to the end of that */
    double contact_time; /* that sets the stiffness of the contact with particles */
    double longest_step, widest, total_mass;
    size_t knots; /* of the nets that are present */
} turn_plan;

typedef struct xpbd {
    net_pool pool;
    buffer buffers[XPBD_BUFFERS];
    bins at_start, lately; /* the knots as the particles see them, and as they see each other */
    turn_plan plan;
    bool has_warned;
} xpbd;

mpmrt_status xpbd_kernel(xpbd *xpbd, const char *path, kernel **found);

/* With the colliders loaded, moves the knots as planned, and leaves the particles and the air their
 * share. It waits for the GPU. */
mpmrt_status xpbd_take_turn(xpbd *xpbd, turn_gauges *gauges);
