/* The knots and elements of all of a world's nets, on the GPU: physics/nets/net.glsl. */
#pragma once

#include "world/coupling_interval.h"
#include "world/world.h"

typedef enum element_kind { SPAN, BEND, VOLUME, FACE, STRAND } element_kind;
enum { FIXED_PIN = -1 };

typedef struct knot_motion {
    float high[4], low[4], velocity[4];
} knot_motion;

typedef struct knot {
    float pin[4], pin_force[4], rest[4];
    uint32_t net, first, end, is_crowded;
    float for_a_turn[7][4];
} knot;

typedef struct element {
    float is_torn, rest, stiffness, pace;
    uint32_t kind, count, padding[2];
    uint32_t knots[4];
    float weights[4];
} element;

typedef struct net_row {
    float spacing, grip, damping, friction, tear_strain, porosity, padding[2];
} net_row;

/* The buffers, each named after its block. */
enum { MOTIONS, KNOTS, ELEMENTS, JOINTS, NET_ROWS, NET_BUFFERS };

/* A net that is removed keeps its room. */
typedef struct net_pool {
    system_state base; /* its parts are the nets */
    buffer buffers[NET_BUFFERS];
    size_t counts[NET_BUFFERS];
    coupling_interval interval;
    double ahead; /* the seconds by which the knots lead the clock */
    double top_speed;
} net_pool;

static inline net_pool *pool_of(const world *world) {
    return world_system(world, "nets");
}

void nets_bind(const net_pool *pool, kernel *kernel);

/* A run of items in one of its buffers. */
typedef struct slice {
    int buffer;
    size_t first, count;
} slice;

/* Makes room for a slice, which is not counted yet. */
mpmrt_status nets_reserve(net_pool *pool, slice slice);
void nets_write(const net_pool *pool, slice slice, const void *items);

/* Free the items. */
mpmrt_status nets_read(const net_pool *pool, slice slice, void **items);

/* Carries the first `words` floats of each item. */
mpmrt_status nets_serialize(codec *codec, const net_pool *pool, slice slice, int words,
                            unsigned flags);
