/* PNG files. */
#pragma once

#include "io/output.h"

/* `contents` is an mpmrt_array of sRGB pixels with alpha, a row to a line, from the bottom up. */
file_writer write_png;
