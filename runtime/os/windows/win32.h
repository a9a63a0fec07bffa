/* What the parts of the Windows port share. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "os/os.h"

/* Text in UTF-16. A failure leaves it empty, which no call accepts as a path. */
typedef struct wide_text {
    wchar_t at[OS_PATH_SIZE];
} wide_text;

wide_text widened(const char *text);

/* As widened, and in the form that lifts the limit of 260 characters if the path needs that. */
wide_text wide_path(const char *path);

/* Converts to UTF-8, with `/` between the parts. */
bool narrow_path(const wchar_t *wide, char path[OS_PATH_SIZE]);

/* Passes a call's success on. If it has failed, this sets errno from GetLastError. */
bool succeeded(bool has_succeeded);

HANDLE handle_of(FILE *file);
