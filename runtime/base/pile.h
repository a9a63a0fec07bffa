/* A growing array of items of one size. Running out of memory is remembered, so check once. */
#pragma once

#include "base/error.h"

typedef struct pile {
    size_t item_size;
    void *items;
    size_t count, capacity;
    bool failed;
} pile;

#define PILE_OF(type) ((pile){sizeof(type)})

void pile_add(pile *pile, const void *item);
mpmrt_status pile_check(const pile *pile, errors *errors);

/* `copy` is new. */
mpmrt_status pile_copy(const pile *from, errors *errors, pile *copy);
void pile_free(pile *pile);

static inline void pile_swap(pile *a, pile *b) {
    pile was_a = *a;
    *a = *b;
    *b = was_a;
}
