#include "base/pile.h"

#include <stdlib.h>
#include <string.h>

void pile_add(pile *pile, const void *item) {
    if (pile->count == pile->capacity) {
        size_t capacity = 2 * pile->capacity + 64;
        void *grown = pile->failed ? NULL : realloc(pile->items, capacity * pile->item_size);
        if (!grown) {
            pile->failed = true;
            return;
        }
        pile->items = grown;
        pile->capacity = capacity;
    }
    memcpy((char *)pile->items + pile->count++ * pile->item_size, item, pile->item_size);
}

mpmrt_status pile_check(const pile *pile, errors *errors) {
    return pile->failed ? OUT_OF_MEMORY(errors) : MPMRT_OK;
}

mpmrt_status pile_copy(const pile *from, errors *errors, pile *copy) {
    *copy = (pile){from->item_size};
    for (size_t i = 0; i < from->count; i++) {
        pile_add(copy, (const char *)from->items + i * from->item_size);
    }
    return pile_check(copy, errors);
}

void pile_free(pile *pile) {
    free(pile->items);
    *pile = (struct pile){pile->item_size};
}
