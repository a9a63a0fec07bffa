/* Shows a world in the context's GLFW window, and lets the user orbit, zoom and pause. */
#pragma once

#include "sim/world.h"

typedef struct window window;

extern const object_class window_class;

mpmrt_status window_create(world *world, const mpmrt_entry *view, window **created);
mpmrt_status window_draw(window *window);
