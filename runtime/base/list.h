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
bool list_has(const list *list, const void *item);
void list_remove(list *list, const void *item);

/* Calls `release`, if given, on each item. */
void list_free(list *list, void (*release)(void *item));

/* Copies at most `length` characters into `kept`, and adds the copy to a list that will free it. */
mpmrt_status list_keep_string(list *list, errors *errors, const char *text, size_t length,
                              const char **kept);

/* Loops over a list, with `item` as a pointer to each in turn. The loop may append to the list. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments declare a variable
#define FOR_EACH(type, item, list)                                                                 \
    for (size_t item##_place = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (type *item = NULL;                                                                    \
             item##_place < (list)->count && (item = (list)->items[item##_place], true);           \
             item##_place++)
// NOLINTEND(bugprone-macro-parentheses)
