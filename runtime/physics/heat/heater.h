/* A shape that holds what is in it at a temperature, or gives it a power. */
#pragma once

#include "world/world.h"

enum { MAX_HEATERS = 256 };

typedef struct heater_state {
    double temperature, power; /* one of them is NaN */
} heater_state;

typedef struct heater {
    world *world;
    int64_t serial;
    region *region;
    heater_state state;
    bool has_warned;
} heater;

extern const object_class heater_class;

mpmrt_status heater_create(world *world, const mpmrt_entry *settings, heater **created);
void heater_free(void *heater);

mpmrt_status heater_serialize(codec *codec, void *heater);

/* Fills the list of physics/heat/heaters.glsl. */
mpmrt_status heaters_upload(const world *world, buffer *table);

/* Once the particles have entered their claims in that list, warns of a power that none takes. */
void heaters_check_claims(const world *world, const buffer *table);
