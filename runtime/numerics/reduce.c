#include "numerics/reduce.h"

#include "gpu/kernel.h"

enum { RUN = 64 }; /* as in numerics/reduce.comp */

mpmrt_status reduce(const buffer *values, mpmrt_array shape, reduction reduction, double *results) {
    size_t row_bytes = (size_t)shape.width * sizeof(double);
    kernel *kernel = NULL;
    TRY(kernel_get(values->gpu, (shader){"numerics/reduce.comp"}, &kernel));
    kernel_set(kernel, "reduction", reduction);
    kernel_set(kernel, "width", shape.width);
    buffer level = buffer_named(values->gpu, values->account, "scratch");
    mpmrt_status status = MPMRT_OK;
    do {
        size_t runs = (shape.count + RUN - 1) / RUN;
        buffer next = buffer_named(values->gpu, values->account, "scratch");
        status = buffer_allocate(&next, runs * row_bytes);
        kernel_bind(kernel, "reduced_words", level.id ? &level : values);
        kernel_bind(kernel, "run_results", &next);
        kernel_set(kernel, "scalar", level.id ? MPMRT_DOUBLE : shape.scalar);
        kernel_set(kernel, "count", (double)shape.count);
        kernel_run(kernel, status ? 0 : runs * (size_t)shape.width);
        buffer_release(&level);
        level = next;
        shape.count = runs;
    } while (!status && shape.count > 1);
    if (!status) {
        buffer_read(&level, 0, row_bytes, results);
    }
    buffer_release(&level);
    return status;
}
