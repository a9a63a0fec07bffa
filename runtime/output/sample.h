/* The values of fields at points in space, or at single particles. */
#pragma once

#include "output/field_list.h"

/* The buffers of a sample, which a caller that samples often keeps. */
typedef struct sample_space {
    buffer table, sums;
    uint32_t *uploaded; /* a copy of the table, which probes rarely change; or NULL */
    size_t words;
} sample_space;

sample_space sample_space_for(world *world, const char *name);
void sample_space_free(sample_space *space);

/* Whether a point is in the domain, or beyond it only by rounding or along a periodic axis. */
bool sample_reaches(const world *world, vector point);

/* These take a list that has not been prepared, and fill a row of its width for each target. */

/* Means over the particles near each point, or NaN where there are none. */
mpmrt_status sample_at_points(field_list *list, sample_space *space, const vector *points,
                              size_t count, double *rows);

/* `found` tells which of the particles still exist. */
mpmrt_status sample_particles(field_list *list, sample_space *space, const uint32_t *ids,
                              size_t count, double *rows, bool *found);

/* Allocates a row of one field for each point in an array. */
mpmrt_status sample_field(world *world, const char *name, mpmrt_value points, mpmrt_array *rows);
