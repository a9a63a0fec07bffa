/* Colour bars with their labels, as a strip for the right of a picture. */
#pragma once

#include "view/palette.h"

int legend_width(const palette *palette, const view *view);

/* Allocates the strip: a row of pixels for each row of the picture, from the bottom up, with
 * straight alpha. */
mpmrt_status legend_draw(const palette *palette, const view *view, errors *errors,
                         mpmrt_array *strip);
