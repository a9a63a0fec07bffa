#include "base/scratch.h"

#include <stdlib.h>

void *scratch_allocate(size_t count, size_t size) {
    return calloc(count ? count : 1, size);
}

void scratch_free(void *variable) {
    free(*(void **)variable);
}
