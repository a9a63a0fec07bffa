#include "world/ability.h"

#include <stdarg.h>
#include <stdio.h>

const char *const solver_names[] = {"mpm", "sph", "pbf", "incompressible", NULL};

mpmrt_status require_solver(errors *errors, int solver, unsigned able, const char *format, ...) {
    if (is_able(solver, able)) {
        return MPMRT_OK;
    }
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    errors_set(errors, "%s needs the solver ", what);
    for (int other = 0; solver_names[other]; other++) {
        unsigned later = able >> (other + 1);
        const char *joint = !later ? "" : later & (later - 1) ? ", " : " or ";
        if (is_able(other, able)) {
            errors_append(errors, "'%s'%s", solver_names[other], joint);
        }
    }
    errors_append(errors, ", and not '%s'", solver_names[solver]);
    return MPMRT_ERROR_ARGUMENT;
}
