/* Ropes, cloths and soft bodies: knots with mass, joined by compliant elements. All of a world's
 * nets are stored in one pool of buffers. */
#pragma once

#include "physics/nets/shared.h"
#include "world/coupling_interval.h"
#include "world/world.h"

enum { MOTIONS, KNOTS, ELEMENTS, INCIDENCES, NET_ROWS, NET_BUFFERS };

/* The start of the system's state. A removed net keeps its room until all nets are removed. */
typedef struct net_pool {
    system_state base; /* its parts are the nets */
    buffer buffers[NET_BUFFERS];
    size_t counts[NET_BUFFERS];
    coupling_interval interval;
    double ahead; /* the seconds by which the knots lead the clock */
    double top_speed;
} net_pool;

/* A run of items in one of the pool's buffers. */
typedef struct slice {
    size_t first, count;
} slice;

typedef enum net_kind { NET_ROPE, NET_CLOTH, NET_SOFT_BODY } net_kind;

typedef struct net_values {
    double damping, friction, tear_strain;
    vector color;
    double spacing, density, stretch_compliance, bend_compliance, volume_compliance, dt;
} net_values;

typedef struct net_request {
    net_values values;
    vector from, to, across;
    mpmrt_value points, shape, pins;
} net_request;

typedef struct net {
    PART_MEMBERS;
    net_kind kind;
    net_values values;
    double mass;
    slice slices[NET_BUFFERS];
    size_t drawn; /* how many of its elements, from the first, are drawn */
} net;

extern const param_table net_params[]; /* of a net_request, by kind */
extern const object_class net_class;
extern const part_class net_parts;

static inline net_pool *pool_of(const world *world) {
    return world_system(world, "nets");
}

void nets_bind(const net_pool *pool, kernel *kernel);

/* These move a net's slice of one buffer. The caller frees the items that are downloaded. */
mpmrt_status net_reserve(const net *net, int which);
void net_upload(const net *net, int which, const void *items);
mpmrt_status net_download(const net *net, int which, void **items);

void net_write_row(const net *net, bool is_present);
const char *net_kind_of(const void *net);
