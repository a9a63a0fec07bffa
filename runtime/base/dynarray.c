#include "base/dynarray.h"

#include <string.h>

#include "base/grow.h"

void dynarray_add(dynarray *dynarray, const void *item) {
    size_t size = dynarray->item_size;
    char *items = dynarray->failed
                      ? NULL
                      : grow(dynarray->items, size, dynarray->count + 1, &dynarray->capacity);
    dynarray->failed = !items;
    if (items) {
        dynarray->items = items;
        memcpy(items + dynarray->count++ * size, item, size);
    }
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
