#include "base/dynarray.h"

#include <stdlib.h>
#include <string.h>

void dynarray_add(dynarray *dynarray, const void *item) {
    if (dynarray->count == dynarray->capacity) {
        size_t capacity = 2 * dynarray->capacity + 64;
        void *grown =
            dynarray->failed ? NULL : realloc(dynarray->items, capacity * dynarray->item_size);
        if (!grown) {
            dynarray->failed = true;
            return;
        }
        dynarray->items = grown;
        dynarray->capacity = capacity;
    }
    memcpy((char *)dynarray->items + dynarray->count++ * dynarray->item_size, item,
           dynarray->item_size);
}

mpmrt_status dynarray_check(const dynarray *dynarray, errors *errors) {
    return dynarray->failed ? OUT_OF_MEMORY(errors) : MPMRT_OK;
}

mpmrt_status dynarray_copy(const dynarray *from, errors *errors, dynarray *copy) {
    *copy = (dynarray){from->item_size};
    for (size_t i = 0; i < from->count; i++) {
        dynarray_add(copy, (const char *)from->items + i * from->item_size);
    }
    return dynarray_check(copy, errors);
}

void dynarray_free(dynarray *dynarray) {
    free(dynarray->items);
    *dynarray = (struct dynarray){dynarray->item_size};
}
