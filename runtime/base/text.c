#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void text_add(text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t added = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    size_t needed = text->length + added + 1;
    if (needed > text->capacity) {
        char *grown = realloc(text->chars, 2 * needed);
        if (!grown) {
            text->failed = true;
            return;
        }
        text->chars = grown;
        text->capacity = 2 * needed;
    }
    va_start(arguments, format);
    vsnprintf(text->chars + text->length, added + 1, format, arguments);
    va_end(arguments);
    text->length += added;
}

mpmrt_status text_check(const text *text, errors *errors) {
    return text->failed ? OUT_OF_MEMORY(errors) : MPMRT_OK;
}

void text_free(text *text) {
    free(text->chars);
    *text = (struct text){0};
}
