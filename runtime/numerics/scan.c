#include "numerics/scan.h"

#include "gpu/kernel.h"

enum { RUN = 32 }; /* as in numerics/scan.comp */

static void run_level(kernel *kernel, const buffer *values, const buffer *totals, size_t count,
                      bool rewriting) {
    kernel_bind(kernel, "scanned", values);
    kernel_bind(kernel, "run_totals", totals);
    kernel_set(kernel, "count", (double)count);
    kernel_set(kernel, "rewriting", rewriting);
    kernel_run(kernel, (count + RUN - 1) / RUN);
}

// NOLINTNEXTLINE(misc-no-recursion): each level has a 32nd of the values of the last
static mpmrt_status scan_level(kernel *kernel, const buffer *values, size_t count) {
    size_t runs = (count + RUN - 1) / RUN;
    buffer totals = buffer_named(values->gpu, values->account, "scratch");
    mpmrt_status status = buffer_allocate(&totals, runs * sizeof(uint32_t));
    if (!status && runs > 1) {
        run_level(kernel, values, &totals, count, false);
        status = scan_level(kernel, &totals, runs);
    }
    if (!status) {
        run_level(kernel, values, &totals, count, true);
    }
    buffer_release(&totals);
    return status;
}

mpmrt_status scan(const buffer *values, mpmrt_scalar scalar, size_t count) {
    kernel *kernel = NULL;
    shader shader = {"numerics/scan.comp",
                     scalar == MPMRT_FLOAT ? "#define Scalar float" : "#define Scalar uint"};
    TRY(kernel_get(values->gpu, shader, &kernel));
    return scan_level(kernel, values, count);
}
