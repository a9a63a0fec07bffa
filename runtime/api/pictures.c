/* Pictures of a simulation, in a file or a window. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "api/runtime.h"
#include "io/png.h"
#include "view/renderer.h"
#include "view/window.h"

mpmrt_status mpmrt_render(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *path,
                          const mpmrt_entry *view) {
    world *world = NULL;
    struct view checked;
    mpmrt_array pixels;
    TRY(runtime_enter(runtime, path));
    TRY(runtime_find_world(runtime, simulation, &world));
    TRY(view_create(world->errors, view, &checked));
    const char *dot = strrchr(path, '.');
    if (dot && isalpha((unsigned char)dot[1]) && strlen(dot) <= 5 && strcasecmp(dot, ".png") != 0) {
        warn(world->errors, "%s will hold a PNG, whatever its extension", path);
    }
    TRY(render_to_host(world, &checked, &pixels));
    mpmrt_status status =
        png_save(world->errors, path, (int)checked.width, (int)checked.height, pixels.data);
    mpmrt_array_free(&pixels);
    return status;
}

mpmrt_status mpmrt_window_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *view, mpmrt_handle *window) {
    world *world = NULL;
    struct window *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, window, &world));
    TRY(window_create(world, view, &made));
    *window = registry_add(&runtime->host.registry, &window_class, made, world);
    return MPMRT_OK;
}

mpmrt_status mpmrt_window_draw(mpmrt_runtime *runtime, mpmrt_handle window) {
    void *found = NULL;
    TRY(runtime_find(runtime, window, &window_class, &found));
    return window_draw(found);
}
