/* Fields of a script's own. Each is one column, which holds all that is known of it, so it goes
 * wherever the particles go. */
#pragma once

#include "world/world.h"

/* Makes a column from the keys of sim:field. */
mpmrt_status own_field_read(errors *errors, const mpmrt_entry *settings, int dimension,
                            column *made);

/* Gives every particle the field, at its default. */
mpmrt_status own_field_declare(world *world, const mpmrt_entry *settings);

/* Adds the world's own fields to the layout of a state that is being restored. Refuses a state that
 * has another field of the same name. Messages call the state `source`. */
mpmrt_status own_fields_keep(const world *world, const char *source, layout *restored);

/* Reports each own field's type, default and unit under "fields.<name>", for a checkpoint. */
void own_fields_save(const layout *layout, report *report);

/* Describes every field that users can read, by its name. */
void fields_report(const world *world, report *report);
