#include "scene/fill/sites.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

/* The site's slot, or the free one where it would go. */
static size_t *slot_for(const sites *sites, site_index index) {
    const site *all = sites->all.items;
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        hash = random_mix(hash, (uint64_t)index.at[axis]);
    }
    for (;; hash++) {
        size_t *slot = &sites->slots[hash & (sites->slot_count - 1)];
        if (!*slot || memcmp(&all[*slot - 1].index, &index, sizeof index) == 0) {
            return slot;
        }
    }
}

static bool grow(sites *sites) {
    size_t count = sites->slot_count ? 4 * sites->slot_count : 256;
    size_t *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(sites->slots);
    sites->slots = slots;
    sites->slot_count = count;
    for (size_t i = 0; i < sites->all.count; i++) {
        *slot_for(sites, ((const site *)sites->all.items)[i].index) = i + 1;
    }
    return true;
}

void sites_add(sites *sites, site_index index) {
    if (sites->all.failed || (2 * sites->all.count >= sites->slot_count && !grow(sites))) {
        sites->all.failed = true;
        return;
    }
    size_t *slot = slot_for(sites, index);
    if (!*slot) {
        vector zero = {.size = sites->origin.size};
        dynarray_add(&sites->all, &(site){index, {1, zero}, {0, zero}});
        *slot = sites->all.failed ? 0 : sites->all.count;
    }
}

site *sites_find(const sites *sites, site_index index) {
    size_t place = sites->all.count ? *slot_for(sites, index) : 0;
    return place ? (site *)sites->all.items + place - 1 : NULL;
}

void sites_free(sites *sites) {
    dynarray_free(&sites->all);
    free(sites->slots);
    *sites = sites_on(sites->origin, sites->spacing);
}

site_index site_around(const sites *sites, vector point) {
    site_index index = {{0}};
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        index.at[axis] = (int64_t)floor((point.at[axis] - sites->origin.at[axis]) / sites->spacing);
    }
    return index;
}

vector site_middle(const sites *sites, site_index index) {
    vector middle = sites->origin;
    for (int axis = 0; axis < middle.size && axis < 3; axis++) {
        middle.at[axis] += ((double)index.at[axis] + 0.5) * sites->spacing;
    }
    return middle;
}
