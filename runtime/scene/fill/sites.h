/* A set of the sites of a lattice, each with the part of it that a body fills. A site is a voxel
 * with room for one particle. */
#pragma once

#include "base/dynarray.h"
#include "shapes/clip.h"

typedef struct site_index {
    int64_t at[3];
} site_index;

typedef struct site {
    site_index index;
    portion own;     /* in sites, about its middle */
    portion gained;  /* from its neighbours */
    bool has_row;    /* the body has a point at its middle */
    bool is_crowded; /* other material is in it */
    bool is_host;    /* it becomes a particle */
} site;

typedef struct sites {
    vector origin; /* the corner of site 0 */
    double spacing;
    dynarray all;  /* of site, in the order added */
    size_t *slots; /* a hash table of places in `all`, counted from 1 */
    size_t slot_count;
} sites;

static inline sites sites_on(vector origin, double spacing) {
    return (sites){origin, spacing, DYNARRAY_OF(site)};
}

/* Adds a whole site unless it is there. Others may move in memory. Check `all` afterwards. */
void sites_add(sites *sites, site_index index);

/* NULL if it is not in the set. */
site *sites_find(const sites *sites, site_index index);

void sites_free(sites *sites);

site_index site_around(const sites *sites, vector point);
vector site_middle(const sites *sites, site_index index);

/* A site's middle is tested this share of a spacing above where it is. So one on the face between
 * two boxes belongs to exactly one of them, however the face was rounded. */
#define SITE_NUDGE 1e-6

static inline vector site_nudged(vector point, double spacing) {
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        point.at[axis] += SITE_NUDGE * spacing;
    }
    return point;
}

/* The sites that touch one, and itself, are numbered from 0 up to this. */
static inline int site_neighbours(int dimension) {
    return dimension == 3 ? 27 : 9;
}

static inline site_index site_neighbour(site_index index, int dimension, int n) {
    for (int axis = 0; axis < dimension && axis < 3; axis++, n /= 3) {
        index.at[axis] += n % 3 - 1;
    }
    return index;
}
