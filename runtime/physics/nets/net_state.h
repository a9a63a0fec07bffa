/* What a world holds for all of its nets together. physics/nets/net_pool.h says what is in it. */
#pragma once

#include "gpu/buffer.h"
#include "world/coupling_interval.h"

enum { NET_BUFFERS = 5 };

/* A net that is removed keeps its room. */
typedef struct net_pool {
    buffer buffers[NET_BUFFERS];
    size_t counts[NET_BUFFERS];
    turn turn;
    double ahead; /* the seconds by which the knots lead the clock */
    double top_speed;
} net_pool;

void nets_init(net_pool *pool, gpu *gpu, memory_account *account);
void nets_free(net_pool *pool);
