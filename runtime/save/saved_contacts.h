/* What a snapshot keeps of colliders, moved walls, emitters and separate bodies. */
#pragma once

#include "base/dynarray.h"
#include "rigid/collider.h"
#include "scene/emitter.h"

typedef struct saved_contacts {
    dynarray colliders, emitters;
    separate_bodies separate;
} saved_contacts;

/* Free them whatever this returns. */
mpmrt_status contacts_save(const world *world, saved_contacts *saved);
void saved_contacts_free(saved_contacts *saved);

/* Colliders and emitters that were made or removed since stay so; `are_same` says if none was. */
mpmrt_status contacts_restore(world *world, const saved_contacts *saved, bool *are_same);

/* Gives the emitters that were made since new ids after `bodies_made`, and returns the last. */
uint32_t contacts_renumber(world *world, uint32_t bodies_made, const saved_contacts *saved);
