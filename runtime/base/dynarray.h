/* A growing array of items of one size. A failed allocation is remembered, so add all the items
 * and then call dynarray_check once. */
#pragma once

#include "base/error.h"

typedef struct dynarray {
    size_t item_size;
    void *items;
    size_t count, capacity;
    bool failed;
} dynarray;

#define DYNARRAY_OF(type) ((dynarray){sizeof(type)})

void dynarray_add(dynarray *dynarray, const void *item);
mpmrt_status dynarray_check(const dynarray *dynarray, errors *errors);

/* Overwrites `copy` without freeing it. */
mpmrt_status dynarray_copy(const dynarray *from, errors *errors, dynarray *copy);
void dynarray_free(dynarray *dynarray);

static inline void dynarray_swap(dynarray *a, dynarray *b) {
    dynarray was_a = *a;
    *a = *b;
    *b = was_a;
}
