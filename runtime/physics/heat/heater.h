/* A heater is a shape that holds the material in it at a temperature, or gives it a power. */
#pragma once

#include "physics/heat/heat_state.h"

extern const object_class heater_class;
extern const part_class heater_parts;

mpmrt_status heater_create(world *world, const mpmrt_entry *settings, void **created);

/* Writes the block `heater_list` of physics/heat/heaters.glsl. */
mpmrt_status heaters_upload(const world *world, buffer *table);

/* Warns of a power that reaches no particle. extrema.comp must have summed the table's weights. */
void heaters_warn_of_unused_power(const world *world, const buffer *table);
