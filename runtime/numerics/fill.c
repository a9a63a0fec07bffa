#include "numerics/fill.h"

#include "gpu/kernel.h"

mpmrt_status fill_words(const buffer *buffer, size_t count, uint32_t word) {
    kernel *kernel = NULL;
    TRY(kernel_get(buffer->gpu, (shader){"numerics/fill.comp", ""}, &kernel));
    kernel_bind(kernel, "filled", buffer);
    kernel_set(kernel, "count", (double)count);
    kernel_set(kernel, "word", word);
    kernel_run(kernel, count);
    return MPMRT_OK;
}
