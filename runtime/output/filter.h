/* The particles of a material, of a body or in a shape, chosen on the GPU. */
#pragma once

#include "world/world.h"

/* Handles, or values of kind none. An emitter stands for the body of its particles. */
typedef struct filter {
    mpmrt_value shape, material, body;
} filter;

// clang-format off
#define FILTER_PARAM(at, name)                                                                     \
    {#name, PARAM_VALUE, (at) + offsetof(filter, name), 0, ANY, "", "a " #name,                    \
     .kinds = KIND(HANDLE)}
#define FILTER_PARAMS(at)                                                                          \
    FILTER_PARAM(at, shape), FILTER_PARAM(at, material), FILTER_PARAM(at, body)
// clang-format on

/* Gives the ids of the filter's material and body, or 0 for any. */
mpmrt_status filter_find_ids(const world *world, const filter *filter, uint32_t *material_id,
                             uint32_t *body_id);

/* Fills the particles' first spare bank with a word for each row: the place where its particle is
 * stored, or NOT_CHOSEN. */
mpmrt_status filter_choose(world *world, const filter *filter);
