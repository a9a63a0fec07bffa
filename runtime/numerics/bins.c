#include "numerics/bins.h"

#include <stdio.h>

#include "numerics/shared.h"

static const char SHADER[] = "numerics/bins.comp";

void bins_init(bins *bins, gpu *gpu, memory_account *account, int dimension) {
    buffer of_bins = buffer_named(gpu, account, "bins");
    buffer of_sort = buffer_named(gpu, account, "sort");
    *bins = (struct bins){dimension,          .given = of_sort,  .points = of_bins,
                          .origins = of_sort, .starts = of_bins, .scratch = of_sort};
}

void bins_free(bins *bins) {
    buffer *all[] = {&bins->given, &bins->points, &bins->origins, &bins->starts, &bins->scratch};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_release(all[i]);
    }
    scanner_free(&bins->scanner);
}

mpmrt_status bins_reserve(bins *bins, size_t count) {
    enum { READ_AHEAD = 3 }; /* a search may load points beyond the last, and ignore them */
    TRY(buffer_reserve(&bins->given, (count + READ_AHEAD) * sizeof(int32_t[4])));
    TRY(buffer_reserve(&bins->points, (count + READ_AHEAD) * sizeof(int32_t[4])));
    TRY(buffer_reserve(&bins->origins, count * sizeof(uint32_t)));
    return buffer_reserve(&bins->scratch, count * sizeof(uint32_t[2]));
}

void bins_bind(const bins *bins, kernel *kernel) {
    kernel_offer_buffer(kernel, "given_points", &bins->given);
    kernel_offer_buffer(kernel, "sorted_points", &bins->points);
    kernel_offer_buffer(kernel, "point_origins", &bins->origins);
    kernel_offer_buffer(kernel, "sort_scratch", &bins->scratch);
    kernel_offer_buffer(kernel, "bin_starts", &bins->starts);
    kernel_offer(kernel, "point_count", (double)bins->count);
    kernel_offer_all(kernel, "bin_origin", bins->frame.origin);
    kernel_offer_all(kernel, "bin_width", bins->frame.width);
    kernel_offer_all(kernel, "bin_span", bins->frame.span);
    kernel_offer_all(kernel, "lap", bins->frame.lap);
    kernel_offer(kernel, "point_unit", bins->frame.unit);
}

typedef struct defines {
    char text[64];
} defines;

static defines defines_for(const bins *bins, int stage) {
    defines defines;
    snprintf(defines.text, sizeof defines.text,
             "#define DIM %d\n#define PERIODIC 0\n#define STAGE %d", bins->dimension, stage);
    return defines;
}

void bins_request_kernels(const bins *bins) {
    if (bins->kernels[BINS_ORDER]) {
        return;
    }
    for (int stage = BINS_CLEAR; stage <= BINS_ORDER; stage++) {
        defines defines = defines_for(bins, stage);
        kernel_request(bins->given.gpu, (shader){SHADER, defines.text});
    }
    scanner_request_kernel(bins->given.gpu);
}

static mpmrt_status run_stage(bins *bins, int stage, size_t items) {
    kernel **kernel = &bins->kernels[stage];
    if (!*kernel) {
        defines defines = defines_for(bins, stage);
        TRY(kernel_get(bins->given.gpu, (shader){SHADER, defines.text}, kernel));
    }
    bins_bind(bins, *kernel);
    kernel_set(*kernel, "item_count", (double)items);
    kernel_run(*kernel, items);
    return MPMRT_OK;
}

size_t bins_table_size(const bins *bins) {
    const double *span = bins->frame.span;
    return (size_t)fmin(span[0] * span[1] * (bins->dimension == 3 ? span[2] : 1), 0x1p40);
}

mpmrt_status bins_clear(bins *bins, bin_frame frame, size_t kept) {
    bins->frame = frame;
    bins->count = kept;
    size_t ends = bins_table_size(bins) + 1;
    TRY(buffer_reserve_ahead(&bins->starts, ends * sizeof(uint32_t)));
    return run_stage(bins, BINS_CLEAR, ends);
}

mpmrt_status bins_order(bins *bins, size_t given) {
    TRY(scanner_run(&bins->scanner, &bins->starts, MPMRT_UINT, bins_table_size(bins) + 1));
    TRY(run_stage(bins, BINS_PLACE, given));
    return run_stage(bins, BINS_ORDER, given);
}

mpmrt_status bins_sort(bins *bins, bin_frame frame, size_t given, size_t kept) {
    TRY(bins_clear(bins, frame, kept));
    TRY(run_stage(bins, BINS_COUNT, given));
    return bins_order(bins, given);
}
