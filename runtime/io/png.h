/* PNG files. */
#pragma once

#include "base/error.h"

/* `pixels` are sRGB with alpha, a byte each, from the bottom row up. */
mpmrt_status png_save(errors *errors, const char *path, int width, int height, const void *pixels);
