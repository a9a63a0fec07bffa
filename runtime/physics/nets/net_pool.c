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

void nets_init(net_pool *pool, gpu *gpu, memory_account *account) {
    for (int i = 0; i < NET_BUFFERS; i++) {
        pool->buffers[i] = buffer_named(gpu, account, "nets");
    }
}

void nets_free(net_pool *pool) {
    for (int i = 0; i < NET_BUFFERS; i++) {
        buffer_release(&pool->buffers[i]);
    }
}

void nets_bind(const net_pool *pool, kernel *kernel) {
    for (int i = 0; i < NET_BUFFERS; i++) {
        kernel_bind(kernel, kinds[i].block, &pool->buffers[i]);
    }
    kernel_set(kernel, "knot_count", (double)pool->counts[KNOTS]);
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

mpmrt_status nets_serialize(codec *codec, const net_pool *pool, slice slice, int words) {
    const char *name = kinds[slice.buffer].entry;
    size_t stride = kinds[slice.buffer].size;
    size_t size = (size_t)words * sizeof(float);
    mpmrt_array flat = {MPMRT_FLOAT, 1, slice.count * (size_t)words};
    mpmrt_value saved = codec_find(codec, name);
    char *items = NULL;
    TRY(nets_read(pool, slice, (void **)&items));
    if (codec->mode == CODEC_SAVE) {
        for (size_t i = 0; i < slice.count; i++) {
            memmove(items + i * size, items + i * stride, size);
        }
        flat.data = items;
        report_at(codec->saved, (mpmrt_value){MPMRT_KIND_ARRAY, .array = flat}, "%s%s",
                  codec->prefix, name);
    } else if (saved.kind != MPMRT_KIND_ARRAY || saved.array.scalar != MPMRT_FLOAT ||
               saved.array.width != 1 || saved.array.count != flat.count) {
        codec_blame(codec, name);
    } else if (codec->mode == CODEC_LOAD) {
        for (size_t i = 0; i < slice.count; i++) {
            memcpy(items + i * stride, (const char *)saved.array.data + i * size, size);
        }
        nets_write(pool, slice, items);
    }
    free(items);
    return MPMRT_OK;
}
