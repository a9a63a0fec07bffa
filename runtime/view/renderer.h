/* Draws particles, colliders and the domain in compute shaders, straight from their storage. */
#pragma once

#include "view/picture.h"

typedef struct renderer {
    buffer buffers[PICTURE_BUFFERS];
} renderer;

renderer renderer_for(gpu *gpu);
void renderer_free(renderer *renderer);

/* Requests the kernels of a picture, and returns whether the wait for them is over. */
bool renderer_request(world *world, const view *view);

/* Fills the buffer IMAGE with sRGB and alpha, a byte each, from the bottom row up. `smooth` asks
 * for four samples per pixel. */
mpmrt_status renderer_draw(renderer *renderer, world *world, const view *view, bool smooth);

/* Reports what is at a pixel, for mpmrt_pick. */
mpmrt_status renderer_pick(renderer *renderer, world *world, const view *view,
                           const double pixel[2], report *report);
