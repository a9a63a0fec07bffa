/* Draws particles as shaded spheres, and colliders, in compute shaders, straight from their
 * storage. */
#pragma once

#include "sim/world.h"
#include "view/camera.h"

typedef struct renderer {
    world *world;
    buffer depths, colors; /* per sample */
    buffer image;          /* sRGB with alpha, a byte each, from the bottom row up */
} renderer;

renderer renderer_for(world *world);
void renderer_free(renderer *renderer);

/* Fills the image. `smooth` asks for four samples a pixel. */
mpmrt_status renderer_draw(renderer *renderer, const view *view, bool smooth);

/* Draws one image, and gives it as an array of a word per pixel. */
mpmrt_status render_to_host(world *world, const view *view, mpmrt_array *pixels);
