/* The growth policy of the containers in this folder. */
#pragma once

#include <stdlib.h>

/* Returns `items` with room for `needed` of them, or NULL, which leaves the old block valid. */
static inline void *grow(void *items, size_t item_size, size_t needed, size_t *capacity) {
    if (needed <= *capacity) {
        return items;
    }
    void *grown = realloc(items, (2 * needed + 16) * item_size);
    *capacity = grown ? 2 * needed + 16 : *capacity;
    return grown;
}
