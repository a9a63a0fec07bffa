/* A context without a display. */
#pragma once

#include "gpu/gpu.h"

mpmrt_status egl_open(gpu *gpu, gpu_options options);
void egl_close(gpu *gpu);
bool egl_make_current(gpu *gpu);
int egl_device_count(void);
