/* A growing list of pointers, which owns none of them. */
#pragma once

#include "base/error.h"

typedef struct list {
    void **items;
    size_t count, capacity;
} list;

/* After list_reserve has succeeded, one list_append cannot fail. */
mpmrt_status list_reserve(list *list, errors *errors);
void list_append(list *list, void *item);
void list_remove(list *list, const void *item);

/* Calls `release`, if given, on each item. */
void list_free(list *list, void (*release)(void *item));

/* Copies at most `length` characters into `kept`, and adds the copy to a list that will free it. */
mpmrt_status list_keep_string(list *list, errors *errors, const char *text, size_t length,
                              const char **kept);
