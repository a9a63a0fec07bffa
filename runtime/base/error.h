/* Failures and warnings. A function that can fail returns a status and leaves its reason here. */
#pragma once

#include "mpmrt.h"

/* MinGW would check formats by the rules of Microsoft's printf, which it replaces with its own. */
#ifdef __MINGW32__
#define PRINTF_RULES gnu_printf
#else
#define PRINTF_RULES printf
#endif
#define PRINTF_LIKE(position) __attribute__((format(PRINTF_RULES, position, (position) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes a failure on to the caller. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        mpmrt_status tried = (call);                                                               \
        if (tried != MPMRT_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

typedef struct errors {
    char message[2048];
    mpmrt_log *log;
    void *log_user;
    bool is_logging; /* the log callback is running, and may not call into the runtime */
} errors;

PRINTF_LIKE(2) void errors_set(errors *errors, const char *format, ...);
PRINTF_LIKE(2) void errors_append(errors *errors, const char *format, ...);
PRINTF_LIKE(2) void warn(errors *errors, const char *format, ...);

/* These set the message and give a status. They are macros so that a static analyser sees which. */
#define FAIL(errors, status, ...) (errors_set(errors, __VA_ARGS__), (mpmrt_status)(status))
#define REFUSE(errors, ...) FAIL(errors, MPMRT_ERROR_ARGUMENT, __VA_ARGS__)
#define OUT_OF_MEMORY(errors) FAIL(errors, MPMRT_ERROR_MEMORY, "the host is out of memory")
