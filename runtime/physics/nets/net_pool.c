#include "physics/nets/net_pool.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static const struct {
    const char *block, *entry;
    size_t size;
} kinds[NET_BUFFERS] = {{"knot_motions", "motions", sizeof(knot_motion)},
                        {"knot_list", "pins", sizeof(knot)},
                        {"element_list", "torn", sizeof(element)},
                        {"joint_list", NULL, sizeof(uint32_t)},
                        {"net_list", NULL, sizeof(net_row)}};

void nets_bind(const net_pool *pool, kernel *kernel) {
    for (int i = 0; i < NET_BUFFERS; i++) {
        kernel_offer_buffer(kernel, kinds[i].block, &pool->buffers[i]);
    }
    kernel_offer(kernel, "knot_count", (double)pool->counts[KNOTS]);
}

mpmrt_status nets_reserve(net_pool *pool, slice slice) {
    return buffer_grow(&pool->buffers[slice.buffer],
                       (slice.first + slice.count) * kinds[slice.buffer].size);
}

void nets_write(const net_pool *pool, slice slice, const void *items) {
    size_t size = kinds[slice.buffer].size;
    buffer_write(&pool->buffers[slice.buffer], slice.first * size, slice.count * size, items);
}

mpmrt_status nets_read(const net_pool *pool, slice slice, void **items) {
    const buffer *buffer = &pool->buffers[slice.buffer];
    size_t size = kinds[slice.buffer].size;
    *items = calloc(slice.count, size);
    if (!*items) {
        return OUT_OF_MEMORY(buffer->gpu->errors);
    }
    buffer_read(buffer, slice.first * size, slice.count * size, *items);
    return MPMRT_OK;
}

mpmrt_status nets_serialize(codec *codec, const net_pool *pool, slice slice, int words,
                            unsigned flags) {
    size_t stride = kinds[slice.buffer].size;
    size_t size = (size_t)words * sizeof(float);
    char *packed = calloc(slice.count + 1, size);
    char *items = NULL;
    mpmrt_status status =
        packed ? nets_read(pool, slice, (void **)&items) : OUT_OF_MEMORY(pool->base.world->errors);
    if (!status) {
        for (size_t i = 0; i < slice.count; i++) {
            memcpy(packed + i * size, items + i * stride, size);
        }
        codec_floats(codec, kinds[slice.buffer].entry, (float *)packed, slice.count * (size_t)words,
                     flags);
    }
    if (!status && codec->mode == CODEC_LOAD) {
        for (size_t i = 0; i < slice.count; i++) {
            memcpy(items + i * stride, packed + i * size, size);
        }
        nets_write(pool, slice, items);
    }
    free(packed);
    free(items);
    return status;
}
