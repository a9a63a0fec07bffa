#include "numerics/scan.h"

#include "numerics/shared.h"

static void run_level(kernel *kernel, const buffer *values, const buffer *totals, size_t count,
                      bool rewriting) {
    kernel_bind(kernel, "scanned", values);
    kernel_bind(kernel, "run_totals", totals);
    kernel_set(kernel, "count", (double)count);
    kernel_set(kernel, "rewriting", rewriting);
    kernel_run(kernel, (count + SCAN_RUN - 1) / SCAN_RUN);
}

// NOLINTNEXTLINE(misc-no-recursion): each level has a 32nd of the values of the last
static mpmrt_status scan_level(kernel *kernel, const buffer *values, size_t count, buffer *totals) {
    size_t runs = (count + SCAN_RUN - 1) / SCAN_RUN;
    TRY(buffer_reserve(totals, runs * sizeof(uint32_t)));
    if (runs > 1) {
        run_level(kernel, values, totals, count, false);
        TRY(scan_level(kernel, totals, runs, totals + 1));
    }
    run_level(kernel, values, totals, count, true);
    return MPMRT_OK;
}

mpmrt_status scanner_run(scanner *scanner, const buffer *values, mpmrt_scalar scalar,
                         size_t count) {
    if (!scanner->kernel) {
        shader shader = {"numerics/scan.comp",
                         scalar == MPMRT_FLOAT ? "#define Scalar float" : "#define Scalar uint"};
        TRY(kernel_get(values->gpu, shader, &scanner->kernel));
        for (int level = 0; level < SCAN_LEVELS; level++) {
            scanner->totals[level] = buffer_named(values->gpu, values->account, values->name);
        }
    }
    return scan_level(scanner->kernel, values, count, scanner->totals);
}

void scanner_free(scanner *scanner) {
    for (int level = 0; level < SCAN_LEVELS; level++) {
        buffer_release(&scanner->totals[level]);
    }
}

mpmrt_status scan(const buffer *values, mpmrt_scalar scalar, size_t count) {
    scanner scanner = {0};
    mpmrt_status status = scanner_run(&scanner, values, scalar, count);
    scanner_free(&scanner);
    return status;
}
