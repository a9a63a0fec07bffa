/* One walk over all that a simulation's future depends on. Snapshots, checkpoints and the hash are
 * this walk, and differ in how they treat the particles. */
#pragma once

#include "world/world.h"

/* What is too large to go through a codec. */
typedef struct bulk_state {
    particles particles;
    held_grid held;
    dynarray origins, resting;
} bulk_state;

void bulk_state_free(bulk_state *bulk);

/* Saves or checks all but the bulk state. A check sets the codec's fault for an unsound entry, and
 * refuses the state of another scene, with the reason in the codec's mismatch. */
mpmrt_status state_serialize(codec *codec, world *world);

/* Loads a state that has been checked, and swaps the world's bulk state with `bulk`. */
mpmrt_status state_load(codec *codec, world *world, bulk_state *bulk);

/* Covers what moves: the particles, the colliders, and what the systems mark as hashed. */
mpmrt_status state_hash(world *world, char hash[MPMRT_HASH_SIZE]);
