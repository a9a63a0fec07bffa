/* Turns the cut sites of a body into particles. The part of a site whose middle is outside joins
 * its nearest neighbours inside, so that no particle is a sliver unless the body is. */
#pragma once

#include "scene/fill/sites.h"

/* Volumes, in sites. */
typedef struct merged {
    double kept;
    double too_small, crowded; /* what joined no particle, and could not be one */
} merged;

/* `positions` are doubles, the middles of the sites that are inside. Each moves to its particle's
 * centroid, and further particles follow them. `volumes` is allocated, with each one's in sites, or
 * 0 if it is a whole site. */
mpmrt_status merge_cuts(errors *errors, sites *cuts, mpmrt_array *positions, mpmrt_array *volumes,
                        merged *outcome);
