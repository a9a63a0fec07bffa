/* Pictures of a simulation, in a file or a window. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/runtime.h"
#include "base/array.h"
#include "io/png.h"
#include "view/renderer.h"
#include "view/window.h"

static void free_lines(void *lines) {
    mpmrt_array_free(lines);
    free(lines);
}

static mpmrt_status draw(world *world, const view *view, mpmrt_array *lines) {
    renderer renderer = renderer_for(world->gpu);
    mpmrt_status status = renderer_draw(&renderer, world, view, true);
    *lines = (mpmrt_array){MPMRT_UINT, (int)view->width, (size_t)view->height};
    status = status ? status : array_allocate(lines, world->errors);
    if (!status) {
        buffer_read(&renderer.buffers[IMAGE], 0, lines->count * array_row_size(lines), lines->data);
    }
    renderer_free(&renderer);
    return status;
}

static mpmrt_status read_view(errors *errors, const mpmrt_entry *entries, view *view,
                              bool *in_background) {
    static const param own[] = {{"background", PARAM_BOOLEAN, 0, 0, ANY, "", ""}};
    for (const mpmrt_entry *entry = entries; entry && entry->key; entry++) {
        TRY(strcmp(entry->key, own->name) == 0 ? MPMRT_OK
                                               : view_create(errors, MPMRT_ENTRIES(*entry), view));
    }
    TRY(params_pick(PARAM_TABLE("render", own), errors, entries, 0, in_background));
    return view_pick(errors, entries, view);
}

mpmrt_status mpmrt_render(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *path,
                          const mpmrt_entry *view) {
    world *world = NULL;
    struct view checked;
    bool in_background = false;
    TRY(runtime_enter(runtime, path));
    TRY(runtime_find_world(runtime, simulation, &world));
    TRY(read_view(world->errors, view, &checked, &in_background));
    const char *dot = strrchr(path, '.');
    if (dot && isalpha((unsigned char)dot[1]) && strlen(dot) <= 5 && strcasecmp(dot, ".png") != 0) {
        warn(world->errors, "%s will hold a PNG, whatever its extension", path);
    }
    mpmrt_array *lines = calloc(1, sizeof *lines);
    mpmrt_status status = lines ? draw(world, &checked, lines) : OUT_OF_MEMORY(world->errors);
    if (status) {
        free(lines);
        return status;
    }
    return writer_write(&runtime->writer, world->errors, path,
                        (write_job){write_png, lines, free_lines}, in_background);
}

mpmrt_status mpmrt_pick(mpmrt_runtime *runtime, mpmrt_handle simulation, double x, double y,
                        const mpmrt_entry *view, const mpmrt_entry **found) {
    world *world = NULL;
    struct view checked;
    report made = {0};
    TRY(runtime_find_world(runtime, simulation, &world));
    TRY(view_create(world->errors, view, &checked));
    if (!(fabs(x) + fabs(y) < 1e9)) {
        return REFUSE(world->errors, "the pixel to pick must be finite");
    }
    renderer renderer = renderer_for(world->gpu);
    mpmrt_status status = renderer_pick(&renderer, world, &checked, (double[]){x, y}, &made);
    renderer_free(&renderer);
    return runtime_return(runtime, status, &made, found);
}

mpmrt_status mpmrt_window_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *view, mpmrt_handle *window) {
    world *world = NULL;
    struct window *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, window, &world));
    TRY(window_create(&runtime->host, simulation, view, &made));
    *window = registry_add(&runtime->host.registry, &window_class, made, NULL);
    return MPMRT_OK;
}

mpmrt_status mpmrt_window_draw(mpmrt_runtime *runtime, mpmrt_handle window) {
    void *found = NULL;
    TRY(runtime_find(runtime, window, &window_class, &found));
    TRY(window_poll(found));
    return window_draw(found, true);
}
