#include "scene/fill/voxel_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

/* Returns the voxel's slot, or the free slot where it belongs. */
static size_t *slot_for(const voxel_set *set, voxel_index index) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        hash = random_mix(hash, (uint64_t)index.at[axis]);
    }
    for (;; hash++) {
        size_t *slot = &set->slots[hash & (set->slot_count - 1)];
        if (!*slot || memcmp(&voxel_at(set, *slot - 1)->index, &index, sizeof index) == 0) {
            return slot;
        }
    }
}

static bool grow(voxel_set *set) {
    size_t count = set->slot_count ? 4 * set->slot_count : 256;
    size_t *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    for (size_t i = 0; i < set->all.count; i++) {
        *slot_for(set, voxel_at(set, i)->index) = i + 1;
    }
    return true;
}

void voxel_set_add(voxel_set *set, voxel_index index) {
    if (set->all.failed || (2 * set->all.count >= set->slot_count && !grow(set))) {
        set->all.failed = true;
        return;
    }
    size_t *slot = slot_for(set, index);
    if (!*slot) {
        vector zero = {.size = set->origin.size};
        dynarray_add(&set->all, &(voxel){index, {1, zero}, {0, zero}});
        *slot = set->all.failed ? 0 : set->all.count;
    }
}

voxel *voxel_set_find(const voxel_set *set, voxel_index index) {
    size_t number = set->all.count ? *slot_for(set, index) : 0;
    return number ? voxel_at(set, number - 1) : NULL;
}

void voxel_set_free(voxel_set *set) {
    dynarray_free(&set->all);
    free(set->slots);
    *set = voxel_set_on(set->origin, set->spacing);
}

voxel_index voxel_around(const voxel_set *set, vector point) {
    voxel_index index = {{0}};
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        index.at[axis] = (int64_t)floor((point.at[axis] - set->origin.at[axis]) / set->spacing);
    }
    return index;
}

vector voxel_middle(const voxel_set *set, voxel_index index) {
    vector middle = set->origin;
    for (int axis = 0; axis < middle.size && axis < 3; axis++) {
        middle.at[axis] += ((double)index.at[axis] + 0.5) * set->spacing;
    }
    return middle;
}
