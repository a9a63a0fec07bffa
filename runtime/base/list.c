#include "base/list.h"

#include <string.h>

#include "base/grow.h"

mpmrt_status list_reserve(list *list, errors *errors) {
    void **items = grow(list->items, sizeof *items, list->count + 1, &list->capacity);
    list->items = items ? items : list->items;
    return items ? MPMRT_OK : OUT_OF_MEMORY(errors);
}

void list_append(list *list, void *item) {
    list->items[list->count++] = item;
}

bool list_has(const list *list, const void *item) {
    FOR_EACH(const void, each, list) {
        if (each == item) {
            return true;
        }
    }
    return false;
}

void list_remove(list *list, const void *item) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] != item) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

void list_free(list *list, void (*release)(void *item)) {
    for (size_t i = 0; release && i < list->count; i++) {
        release(list->items[i]);
    }
    free(list->items);
    *list = (struct list){0};
}

mpmrt_status list_keep_string(list *list, errors *errors, const char *text, size_t length,
                              const char **kept) {
    TRY(list_reserve(list, errors));
    char *copy = calloc(length + 1, 1);
    if (!copy) {
        return OUT_OF_MEMORY(errors);
    }
    list_append(list, memcpy(copy, text, length));
    *kept = copy;
    return MPMRT_OK;
}
