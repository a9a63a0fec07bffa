/* PNG files. */
#pragma once

#include "io/output.h"

/* It takes an array with a row for each line of pixels, from the bottom up: sRGB with alpha. */
file_writer write_png;
