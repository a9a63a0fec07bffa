#include "gpu/resolution.h"

#include <float.h>
#include <string.h>

/* The axes that one use of a vector reads: those in its swizzle, or else all. */
static unsigned axes_of_use(token name) {
    if (!token_is(token_after(name), ".")) {
        return ALL_AXES;
    }
    token swizzle = token_after(token_after(name));
    unsigned axes = 0;
    for (size_t i = 0; i < swizzle.length; i++) {
        const char *letter = strchr("xyz", swizzle.start[i]);
        axes |= letter ? 1U << (*letter - 'x') : ALL_AXES;
    }
    return axes;
}

/* The axes of its first argument that a function's body reads. `at` is the function's name; a
 * prototype or a call has no body, and reads none. */
static unsigned axes_in_function(token at) {
    token argument = at;
    for (; at.length && !token_is(at, ",") && !token_is(at, ")"); at = token_after(at)) {
        argument = at;
    }
    while (at.length && !token_is(at, "{") && !token_is(at, ";")) {
        at = token_after(at);
    }
    unsigned axes = 0;
    int depth = token_is(at, "{");
    for (token before = at; depth > 0 && at.length; before = at) {
        at = token_after(at);
        depth += token_is(at, "{") - token_is(at, "}");
        axes |= tokens_equal(at, argument) && !token_is(before, ".") ? axes_of_use(at) : 0;
    }
    return axes;
}

unsigned axes_of_first_argument(const code *code, const char *function) {
    unsigned axes = 0;
    EACH_USE(use, code, function) {
        axes |= token_is(token_after(use), "(") ? axes_in_function(use) : 0;
    }
    return axes;
}

unsigned axes_of_member(const code *code, const char *member) {
    unsigned axes = 0;
    EACH_USE(dot, code, ".") {
        axes |= token_is(token_after(dot), member) ? axes_of_use(token_after(dot)) : 0;
    }
    return axes;
}

int unresolved_axis(unsigned axes, vector min, vector max, double finest, double *spacing) {
    for (int axis = 0; axis < min.size; axis++) {
        double farthest = fmax(fmax(fabs(min.at[axis]), fabs(max.at[axis])), DBL_MIN);
        *spacing = ldexp(FLT_EPSILON, ilogb(farthest));
        if (axes & 1U << axis && *spacing > finest) {
            return axis;
        }
    }
    return -1;
}
