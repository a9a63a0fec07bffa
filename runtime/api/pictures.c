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

static void free_renderer(void *renderer) {
    renderer_free(renderer);
    free(renderer);
}

/* Making its buffers takes longer than drawing, so it stays for the next picture. */
static mpmrt_status find_renderer(mpmrt_runtime *runtime, world *world, renderer **found) {
    static const object_class class = {"renderer", .free = free_renderer};
    registry *registry = &runtime->host.registry;
    registry_slot *slot = registry_slot_of(registry, runtime->renderer);
    if (slot) {
        slot->owner = world;
        *found = slot->object;
        return MPMRT_OK;
    }
    TRY(registry_reserve(registry));
    *found = malloc(sizeof **found);
    if (!*found) {
        return OUT_OF_MEMORY(world->errors);
    }
    **found = renderer_for(world->gpu);
    runtime->renderer = registry_add(registry, &class, *found, world);
    return MPMRT_OK;
}

static mpmrt_status draw(mpmrt_runtime *runtime, world *world, const view *view,
                         mpmrt_array *lines) {
    renderer *renderer = NULL;
    TRY(find_renderer(runtime, world, &renderer));
    TRY(renderer_draw(renderer, world, view, true));
    *lines = (mpmrt_array){MPMRT_UINT, (int)view->width, (size_t)view->height};
    TRY(array_allocate(lines, world->errors));
    buffer_read(&renderer->buffers[IMAGE], 0, lines->count * array_row_size(lines), lines->data);
    return MPMRT_OK;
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
    ENTER(runtime);
    world *world = NULL;
    struct view checked;
    bool in_background = false;
    TRY(runtime_check_output(runtime, path));
    TRY(runtime_find_world(runtime, simulation, &world));
    TRY(read_view(world->errors, view, &checked, &in_background));
    const char *dot = strrchr(path, '.');
    if (dot && isalpha((unsigned char)dot[1]) && strlen(dot) <= 5 && strcasecmp(dot, ".png") != 0) {
        warn(world->errors, "%s will hold a PNG, whatever its extension", path);
    }
    mpmrt_array *lines = calloc(1, sizeof *lines);
    mpmrt_status status =
        lines ? draw(runtime, world, &checked, lines) : OUT_OF_MEMORY(world->errors);
    if (status) {
        free(lines);
        return status;
    }
    return writer_write(&runtime->writer, world->errors, path,
                        (write_job){write_png, lines, free_lines}, in_background);
}

mpmrt_status mpmrt_pick(mpmrt_runtime *runtime, mpmrt_handle simulation, double x, double y,
                        const mpmrt_entry *view, const mpmrt_entry **found) {
    ENTER(runtime);
    world *world = NULL;
    struct view checked;
    report made = {0};
    TRY(runtime_find_world(runtime, simulation, &world));
    TRY(view_create(world->errors, view, &checked));
    if (!(fabs(x) + fabs(y) < 1e9)) {
        return REFUSE(world->errors, "the pixel to pick must be finite");
    }
    renderer *renderer = NULL;
    TRY(find_renderer(runtime, world, &renderer));
    mpmrt_status status = renderer_pick(renderer, world, &checked, (double[]){x, y}, &made);
    return runtime_return(runtime, status, &made, found);
}

mpmrt_status mpmrt_window_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *view, mpmrt_handle *window) {
    ENTER(runtime);
    world *world = NULL;
    struct window *made = NULL;
    TRY(runtime_prepare_part(runtime, simulation, window, &world));
    TRY(window_create(&runtime->host, simulation, view, &made));
    *window = registry_add(&runtime->host.registry, &window_class, made, NULL);
    return MPMRT_OK;
}

mpmrt_status mpmrt_window_draw(mpmrt_runtime *runtime, mpmrt_handle window) {
    ENTER(runtime);
    void *found = NULL;
    TRY(runtime_find(runtime, window, &window_class, &found));
    TRY(window_poll(found));
    return window_draw(found, true);
}
