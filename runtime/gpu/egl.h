/* A context without a display. */
#pragma once

#include "gpu/gpu.h"

mpmrt_status egl_open(gpu *gpu, int64_t device);
void egl_close(gpu *gpu);
void egl_make_current(gpu *gpu);
int egl_device_count(void);
