/* Local variables that are freed however their block is left, so that TRY can return past them. */
#pragma once

#include "base/error.h"

/* Marks a declaration. `release` is called with the variable's address. */
#define SCOPED(release) __attribute__((cleanup(release)))

/* Declares `name` as `count` zeroed items, or returns the failure to allocate them. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments declare a variable
#define SCRATCH(type, name, count, errors)                                                         \
    SCOPED(scratch_free) type *name = scratch_allocate(count, sizeof *name);                       \
    TRY(name ? MPMRT_OK : OUT_OF_MEMORY(errors))
// NOLINTEND(bugprone-macro-parentheses)

/* These are not inline, since a static analyser ignores SCOPED and would report leaks. */
void *scratch_allocate(size_t count, size_t size);
void scratch_free(void *variable);
