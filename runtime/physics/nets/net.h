/* Ropes, cloths and soft bodies: knots with mass, joined by compliant elements. solvers/xpbd moves
 * them. */
#pragma once

#include "physics/nets/net_pool.h"
#include "world/world.h"

typedef enum net_kind { NET_ROPE, NET_CLOTH, NET_SOFT_BODY } net_kind;

typedef struct net_values {
    double damping, friction, tear_strain;
    vector color;
    double spacing, density, stretch_compliance, bend_compliance, volume_compliance, dt;
} net_values;

typedef struct net {
    PART_MEMBERS;
    net_kind kind;
    net_values values;
    double mass;
    slice slices[NET_BUFFERS];
    size_t drawn; /* its first elements */
} net;

extern const object_class net_class;
extern const part_class net_parts;

/* The square of a frequency times a step that is stable with contact, as in
 * physics/nets/constraints.glsl.
 */
#define NET_STABLE 0.81

mpmrt_status net_create(world *world, net_kind kind, const mpmrt_entry *settings, net **created);

/* A free body meets the nets once in a substep, and is stable on their springs up to this one. */
double nets_max_dt(const system_state *system);

const char *net_kind_of(const void *net);
