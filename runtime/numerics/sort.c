#include "numerics/sort.h"

#include "gpu/kernel.h"
#include "numerics/scan.h"
#include "numerics/shared.h"

enum { DIGITS = 1 << SORT_DIGIT_BITS };
enum { KEYS, VALUES, PLACES, SCRATCH_BUFFERS };

typedef struct side {
    const buffer *keys, *values;
} side;

static mpmrt_status sort_by_digit(kernel *kernel, side from, side to, const buffer *places,
                                  size_t runs) {
    kernel_bind(kernel, "keys_from", from.keys);
    kernel_bind(kernel, "keys_to", to.keys);
    kernel_bind(kernel, "values_from", from.values);
    kernel_bind(kernel, "values_to", to.values);
    kernel_bind(kernel, "digit_places", places);
    kernel_set(kernel, "moving", false);
    kernel_run(kernel, runs);
    TRY(scan(places, MPMRT_UINT, runs * DIGITS));
    kernel_set(kernel, "moving", true);
    kernel_run(kernel, runs);
    return MPMRT_OK;
}

/* The passes are even in number, so the result ends where the input was. */
mpmrt_status sort(const buffer *keys, mpmrt_scalar scalar, size_t count, const buffer *values,
                  int value_words) {
    size_t runs = (count + SORT_RUN - 1) / SORT_RUN;
    const size_t words[] = {count, values ? count * (size_t)value_words : 0, runs * DIGITS};
    kernel *kernel = NULL;
    TRY(kernel_get(keys->gpu, (shader){"numerics/sort.comp"}, &kernel));
    kernel_set(kernel, "is_float", scalar == MPMRT_FLOAT);
    kernel_set(kernel, "is_signed", scalar != MPMRT_UINT);
    kernel_set(kernel, "count", (double)count);
    kernel_set(kernel, "value_words", values ? value_words : 0);

    mpmrt_status status = MPMRT_OK;
    buffer scratch[SCRATCH_BUFFERS];
    for (int i = 0; i < SCRATCH_BUFFERS; i++) {
        scratch[i] = buffer_named(keys->gpu, keys->account, "scratch");
        status = status ? status : buffer_allocate(&scratch[i], words[i] * sizeof(uint32_t));
    }
    const side sides[] = {{keys, values ? values : &scratch[VALUES]},
                          {&scratch[KEYS], &scratch[VALUES]}};
    for (int pass = 0; !status && pass < 32 / SORT_DIGIT_BITS; pass++) {
        kernel_set(kernel, "shift", pass * SORT_DIGIT_BITS);
        status =
            sort_by_digit(kernel, sides[pass % 2], sides[1 - pass % 2], &scratch[PLACES], runs);
    }
    for (int i = 0; i < SCRATCH_BUFFERS; i++) {
        buffer_release(&scratch[i]);
    }
    return status;
}
