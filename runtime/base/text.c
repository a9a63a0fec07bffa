#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/grow.h"

void text_add(text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t added = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *chars = grow(text->chars, 1, text->length + added + 1, &text->capacity);
    if (!chars) {
        text->failed = true;
        return;
    }
    text->chars = chars;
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
