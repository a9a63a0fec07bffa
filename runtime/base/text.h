/* A string that grows. Running out of memory is remembered, so check once, when done. */
#pragma once

#include "base/error.h"

typedef struct text {
    char *chars;
    size_t length, capacity;
    bool failed;
} text;

PRINTF_LIKE(2) void text_add(text *text, const char *format, ...);
mpmrt_status text_check(const text *text, errors *errors);
void text_free(text *text);

static inline const char *text_string(const text *text) {
    return text->chars ? text->chars : "";
}
