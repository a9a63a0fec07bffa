/* Pictures of a simulation in files, and what lies under a pixel. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "api/runtime.h"
#include "base/array.h"
#include "io/png.h"
#include "os/os.h"
#include "step/clock.h"
#include "view/renderer.h"

static void free_pixels(void *pixels) {
    mpmrt_array_free(pixels);
    free(pixels);
}

static void free_renderer(void *renderer) {
    renderer_free(renderer);
    free(renderer);
}

/* Making a renderer's buffers takes longer than drawing, so one renderer serves every picture. The
 * world that was drawn last owns it. */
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
                         mpmrt_array *pixels) {
    renderer *renderer = NULL;
    TRY(find_renderer(runtime, world, &renderer));
    TRY(renderer_draw(renderer, world, view, true));
    *pixels = (mpmrt_array){MPMRT_UINT, (int)view->width, (size_t)view->height};
    TRY(array_allocate(pixels, world->errors));
    buffer_read(&renderer->buffers[IMAGE], 0, pixels->count * array_row_size(pixels), pixels->data);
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
    ENTER_WORLD(runtime, simulation);
    struct view checked;
    bool in_background = false;
    TRY(mpmrt_check_writable(runtime, path));
    TRY(read_view(world->errors, view, &checked, &in_background));
    const char *dot = strrchr(path, '.');
    if (dot && isalpha((unsigned char)dot[1]) && strlen(dot) <= 5 &&
        !os_equal_ignoring_case(dot, ".png")) {
        warn(world->errors, "%s will hold a PNG, whatever its extension", path);
    }
    mpmrt_array *pixels = calloc(1, sizeof *pixels);
    mpmrt_status status =
        pixels ? draw(runtime, world, &checked, pixels) : OUT_OF_MEMORY(world->errors);
    if (status) {
        free(pixels);
        return status;
    }
    return writer_write(&runtime->writer, world->errors, path,
                        (write_job){write_png, pixels, free_pixels}, in_background);
}

mpmrt_status mpmrt_pick(mpmrt_runtime *runtime, mpmrt_handle simulation, double x, double y,
                        const mpmrt_entry *view, const mpmrt_entry **found) {
    ENTER_WORLD(runtime, simulation);
    struct view checked;
    report made = {0};
    TRY(view_create(world->errors, view, &checked));
    if (!(fabs(x) + fabs(y) < 1e9)) {
        return REFUSE(world->errors, "the pixel to pick must be finite");
    }
    renderer *renderer = NULL;
    TRY(find_renderer(runtime, world, &renderer));
    mpmrt_status status = renderer_pick(renderer, world, &checked, (double[]){x, y}, &made);
    return runtime_return(runtime, status, &made, found);
}

/* A solver's shaders depend on its plan, which has shaders of its own. So the first requests are
 * guesses, which the second ones correct. */
mpmrt_status mpmrt_compile(mpmrt_runtime *runtime, mpmrt_handle simulation,
                           const mpmrt_entry *view) {
    ENTER_WORLD(runtime, simulation);
    struct view checked;
    TRY(view_create(world->errors, view, &checked));
    world_request_step(world);
    if (view) {
        renderer_request(world, &checked);
    }
    TRY(clock_plan(world, &(substeps){0}));
    world_request_step(world);
    compiler_finish(world->gpu);
    return MPMRT_OK;
}

mpmrt_status mpmrt_view_check(mpmrt_runtime *runtime, const mpmrt_entry *view) {
    ENTER(runtime);
    return view_create(&runtime->host.errors, view, &(struct view){0});
}
