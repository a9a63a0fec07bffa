/* A growing string. A failed allocation is remembered, so call text_check once at the end. */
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
