#include "numerics/reduce.h"

#include "gpu/kernel.h"
#include "numerics/shared.h"

mpmrt_status reduce(const buffer *values, mpmrt_array shape, reduction reduction, double *results) {
    size_t row_bytes = (size_t)shape.width * sizeof(double);
    kernel *kernel = NULL;
    TRY(kernel_get(values->gpu, (shader){"numerics/reduce.comp"}, &kernel));
    kernel_set(kernel, "folding", folding_for(reduction));
    kernel_set(kernel, "is_float", shape.scalar == MPMRT_FLOAT);
    kernel_set(kernel, "is_signed", shape.scalar == MPMRT_INT);
    kernel_set(kernel, "width", shape.width);
    buffer level = buffer_named(values->gpu, values->account, "scratch");
    mpmrt_status status = MPMRT_OK;
    do {
        size_t runs = (shape.count + REDUCE_RUN - 1) / REDUCE_RUN;
        buffer next = buffer_named(values->gpu, values->account, "scratch");
        status = buffer_allocate(&next, runs * row_bytes);
        kernel_bind(kernel, "reduced_words", level.id ? &level : values);
        kernel_bind(kernel, "run_results", &next);
        kernel_set(kernel, "is_double", level.id || shape.scalar == MPMRT_DOUBLE);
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
