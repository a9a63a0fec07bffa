#include "gpu/map.h"

enum {
    BATCH = 1 << 18,      /* items on the GPU at once */
    FIRST_PART = 1 << 10, /* since an item may have to visit every triangle of a mesh */
};

mpmrt_status map_items(kernel *kernel, void *items, size_t item_size, size_t count) {
    buffer mapped = buffer_named(kernel->gpu, NULL, "scratch");
    TRY(buffer_allocate(&mapped, (count < BATCH ? count : BATCH) * item_size));
    kernel_bind(kernel, "mapped", &mapped);
    kernel_limit_parts(kernel, FIRST_PART);
    for (size_t done = 0; done < count; done += BATCH) {
        size_t part = count - done < BATCH ? count - done : BATCH;
        char *first = (char *)items + done * item_size;
        buffer_write(&mapped, 0, part * item_size, first);
        kernel_set(kernel, "item_count", (double)part);
        kernel_run(kernel, part);
        buffer_read(&mapped, 0, part * item_size, first);
    }
    buffer_release(&mapped);
    return gpu_check(kernel->gpu);
}
