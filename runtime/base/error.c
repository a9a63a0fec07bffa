#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void errors_set(errors *errors, const char *format, ...) {
    char message[sizeof errors->message]; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(errors->message, message, sizeof message);
}

void errors_append(errors *errors, const char *format, ...) {
    size_t used = strlen(errors->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(errors->message + used, sizeof errors->message - used, format, arguments);
    va_end(arguments);
}

void warn(errors *errors, const char *format, ...) {
    if (!errors->log || errors->is_logging) {
        return;
    }
    char message[sizeof errors->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    errors->is_logging = true;
    errors->log(errors->log_user, message);
    errors->is_logging = false;
}
