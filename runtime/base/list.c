#include "base/list.h"

#include <stdlib.h>
#include <string.h>

mpmrt_status list_reserve(list *list, errors *errors) {
    if (list->count < list->capacity) {
        return MPMRT_OK;
    }
    size_t capacity = 2 * list->capacity + 8;
    void **grown = realloc(list->items, capacity * sizeof *grown);
    if (!grown) {
        return OUT_OF_MEMORY(errors);
    }
    list->items = grown;
    list->capacity = capacity;
    return MPMRT_OK;
}

void list_append(list *list, void *item) {
    list->items[list->count++] = item;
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
    char *copy = strndup(text, length);
    if (!copy) {
        return OUT_OF_MEMORY(errors);
    }
    list_append(list, copy);
    *kept = copy;
    return MPMRT_OK;
}
