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
    if (from->count == 0) {
        return MPMRT_OK;
    }
    copy->items = malloc(from->count * from->item_size);
    if (!copy->items) {
        return OUT_OF_MEMORY(errors);
    }
    memcpy(copy->items, from->items, from->count * from->item_size);
    copy->count = copy->capacity = from->count;
    return MPMRT_OK;
}

void dynarray_free(dynarray *dynarray) {
    free(dynarray->items);
    *dynarray = (struct dynarray){dynarray->item_size};
}
