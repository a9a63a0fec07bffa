#include "numerics/scan.h"

#include "numerics/shared.h"

static shader shader_for(mpmrt_scalar scalar) {
    return (shader){"numerics/scan.comp",
                    scalar == MPMRT_FLOAT ? "#define Scalar float" : "#define Scalar uint"};
}

void scanner_request_kernel(gpu *gpu) {
    kernel_request(gpu, shader_for(MPMRT_UINT));
}

/* One work group takes all the values if it can, which saves a dispatch. Otherwise the runs are
 * short, so that a GPU's loads coalesce, unless the groups' totals would be too many to add up. */
static size_t run_length_for(const gpu *gpu, size_t count) {
    enum { SHORT_RUN = 4, LONG_RUN = 32, USUAL_GROUPS = 1024 };
    double in_one_group = ceil((double)count / SCAN_GROUP);
    double least = gpu->software ? LONG_RUN : SHORT_RUN;
    return (size_t)(in_one_group <= LONG_RUN
                        ? fmax(in_one_group, 1)
                        : fmin(fmax(in_one_group / USUAL_GROUPS, least), LONG_RUN));
}

mpmrt_status scanner_run(scanner *scanner, const buffer *values, mpmrt_scalar scalar,
                         size_t count) {
    if (!scanner->kernel) {
        TRY(kernel_get(values->gpu, shader_for(scalar), &scanner->kernel));
        scanner->totals = buffer_named(values->gpu, values->account, values->name);
    }
    kernel *kernel = scanner->kernel;
    size_t run_length = run_length_for(values->gpu, count);
    size_t groups = (count + SCAN_GROUP * run_length - 1) / (SCAN_GROUP * run_length);
    TRY(buffer_reserve(&scanner->totals, groups * sizeof(uint32_t)));
    kernel_bind(kernel, "scanned", values);
    kernel_bind(kernel, "group_totals", &scanner->totals);
    kernel_set(kernel, "count", (double)count);
    kernel_set(kernel, "run_length", (double)run_length);
    if (groups > 1) {
        kernel_set(kernel, "rewriting", false);
        kernel_run_groups(kernel, groups);
    }
    kernel_set(kernel, "rewriting", true);
    kernel_run_groups(kernel, groups);
    return MPMRT_OK;
}

void scanner_free(scanner *scanner) {
    buffer_release(&scanner->totals);
}

mpmrt_status scan(const buffer *values, mpmrt_scalar scalar, size_t count) {
    scanner scanner = {0};
    mpmrt_status status = scanner_run(&scanner, values, scalar, count);
    scanner_free(&scanner);
    return status;
}
