/* A shape that holds what is in it at a temperature, or gives it a power. */
#pragma once

#include "physics/heat/heat_state.h"
#include "world/region.h"

enum { MAX_HEATERS = 256 };

typedef struct heater_state {
    double temperature, power; /* one of them is NaN */
} heater_state;

typedef struct heater {
    PART_MEMBERS;
    region *region;
    heater_state state;
    bool has_warned;
} heater;

extern const object_class heater_class;
extern const part_class heater_parts;

mpmrt_status heater_create(world *world, const mpmrt_entry *settings, void **created);

/* Fills the list of physics/heat/heaters.glsl. */
mpmrt_status heaters_upload(const world *world, buffer *table);

/* Once the particles have entered their claims in that list, warns of a power that none takes. */
void heaters_check_claims(const world *world, const buffer *table);
