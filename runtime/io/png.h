/* PNG files. */
#pragma once

#include "io/output.h"

/* `contents` is an mpmrt_array of sRGB pixels with alpha, with a row for each line from the bottom.
 */
file_writer write_png;
