/* Fills large buffers. */
#pragma once

#include "gpu/buffer.h"

/* Like buffer_fill, but by a shader: NVIDIA's own clear manages only 30 GB/s. */
mpmrt_status fill_words(const buffer *buffer, size_t count, uint32_t word);
