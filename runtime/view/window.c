#include "view/window.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

#include "step/simulation.h"
#include "view/ui.h"

static const double FRAME_SECONDS = 1.0 / 60, WAITING_FRAME_SECONDS = 0.1;
static const double DEGREES_PER_PIXEL = 0.3;
static const double ZOOM_PER_NOTCH = 1.15;

static GLFWwindow *glfw_of(const window *window) {
    return window->host->gpu->window;
}

static float density_of(GLFWwindow *glfw) {
    float scale = 1;
    glfwGetWindowContentScale(glfw, &scale, NULL);
    return scale > 0.5F ? scale : 1;
}

mpmrt_status window_world(const window *window, world **found) {
    TRY(registry_find(&window->host->registry, window->simulation, &world_class, NULL,
                      (void **)found));
    return world_check_idle(*found);
}

mpmrt_status window_camera(window *window, camera *camera) {
    picture picture = {.view = &window->view};
    TRY(window_world(window, &picture.world));
    TRY(picture_plan(&picture));
    *camera = picture.camera;
    return MPMRT_OK;
}

/* ---- Input ----------------------------------------------------------------------------------- */

static mpmrt_status drag(window *window, double x, double y) {
    view *view = &window->view;
    camera camera;
    TRY(window_camera(window, &camera));
    if (window->pans || camera.focus.size == 2) {
        vector from =
            camera_unproject(&camera, window->cursor[0], window->cursor[1], camera.distance);
        vector way = vector_subtract(camera_unproject(&camera, x, y, camera.distance), from);
        view->target = vector_subtract(camera.focus, way);
    } else {
        double degrees = DEGREES_PER_PIXEL / density_of(glfw_of(window));
        view->azimuth -= degrees * (x - window->cursor[0]);
        view->elevation = fmin(fmax(view->elevation + degrees * (y - window->cursor[1]), -90), 90);
    }
    return MPMRT_OK;
}

static void handle_button(window *window, const event *event) {
    ui_button(event->code, event->is_down);
    window->has_event = event->is_down ? window->held_button < 0 && !ui_wants_mouse()
                                       : window->held_button == event->code;
    if (window->has_event) {
        window->held_button = event->is_down ? event->code : -1;
        window->pans =
            event->code == GLFW_MOUSE_BUTTON_MIDDLE || (event->modifiers & GLFW_MOD_SHIFT);
        window->is_claimed = false;
    }
}

static void handle_key(window *window, const event *event) {
    ui_key(event->code, event->is_down);
    window->has_event = event->is_down && !ui_wants_keys();
    if (window->has_event && event->code == GLFW_KEY_SPACE) {
        window->paused = !window->paused;
    } else if (window->has_event && event->code == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(glfw_of(window), GLFW_TRUE);
    }
}

static mpmrt_status handle_event(window *window, const event *event) {
    window->event = *event;
    switch (event->kind) {
    case EVENT_MOVE:
        TRY(window->held_button >= 0 && !window->is_claimed ? drag(window, event->x, event->y)
                                                            : MPMRT_OK);
        window->cursor[0] = event->x;
        window->cursor[1] = event->y;
        ui_move(event->x, event->y);
        break;
    case EVENT_WHEEL:
        ui_wheel(event->y);
        window->view.zoom *= ui_wants_mouse() ? 1 : pow(ZOOM_PER_NOTCH, event->y);
        window->view.zoom = fmin(fmax(window->view.zoom, MIN_ZOOM), MAX_ZOOM);
        break;
    case EVENT_BUTTON:
        handle_button(window, event);
        break;
    case EVENT_KEY:
        handle_key(window, event);
        break;
    case EVENT_LETTER:
        ui_letter((unsigned)event->code);
        break;
    }
    return MPMRT_OK;
}

mpmrt_status window_poll(window *window) {
    TRY(check_interrupt(window->host));
    glfwPollEvents();
    for (double left; (left = window->drawn_at + FRAME_SECONDS - glfwGetTime()) > 0;) {
        glfwWaitEventsTimeout(left);
    }
    window->drawn_at = glfwGetTime();
    size_t count = 0;
    const event *events = input_take(&window->queue, &count);
    window->has_event = false;
    for (size_t i = 0; i < count; i++) {
        TRY(handle_event(window, &events[i]));
    }
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(glfw_of(window), &width, &height);
    window->view.width = width > 0 ? width : 1;
    window->view.height = height > 0 ? height : 1;
    ui_begin(width, height, density_of(glfw_of(window)));
    return MPMRT_OK;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void copy_to_texture(window *window) {
    const GladGLContext *gl = &window->host->gpu->gl;
    gl->MemoryBarrier(GL_PIXEL_BUFFER_BARRIER_BIT);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, window->renderer.buffers[IMAGE].id);
    gl->BindTexture(GL_TEXTURE_2D, window->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)window->view.width,
                   (GLsizei)window->view.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    window->drawn_view = window->view;
    window->is_stale = false;
}

/* The last picture may be of another size, or there may be none yet. */
static void present(window *window) {
    const GladGLContext *gl = &window->host->gpu->gl;
    const view *from = &window->drawn_view;
    const view *to = &window->view;
    if (from->width == 0) {
        gl->ClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
    } else {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, window->framebuffer);
        gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 window->texture, 0);
        gl->BlitFramebuffer(0, 0, (GLint)from->width, (GLint)from->height, 0, 0, (GLint)to->width,
                            (GLint)to->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    ui_draw();
    glfwSwapBuffers(glfw_of(window));
    window->shown_at = glfwGetTime();
}

/* Runs while a call waits for a program. The world is then in the middle of a change, so this only
 * queues the input and shows the last frame again. */
static void stay_alive(void *object) {
    window *window = object;
    glfwPollEvents();
    if (ui_has_frame() && glfwGetTime() > window->shown_at + WAITING_FRAME_SECONDS) {
        present(window);
    }
}

static bool is_same_view(const view *a, const view *b) {
    return a->width == b->width && a->height == b->height && a->inset == b->inset &&
           a->azimuth == b->azimuth && a->elevation == b->elevation && a->zoom == b->zoom &&
           vector_equal(a->target, b->target);
}

static void set_title(const window *window, const world *world) {
    char title[160];
    snprintf(title, sizeof title, "mpmrt: %zu particles, t = %.4g s%s", world->particles.count,
             world->time, window->paused ? ", paused" : "");
    glfwSetWindowTitle(glfw_of(window), title);
}

mpmrt_status window_draw(window *window, bool has_changed, bool waits) {
    world *world = NULL;
    TRY(window_world(window, &world));
    ui_end();
    window->is_stale |= has_changed || !is_same_view(&window->view, &window->drawn_view);
    bool draws = window->is_stale && (renderer_request(world, &window->view) || waits);
    if (!waits) {
        world_request_step(world);
    }
    if (draws) {
        TRY(renderer_draw(&window->renderer, world, &window->view, !world->gpu->software));
        copy_to_texture(window);
    }
    window->is_compiling = compiler_is_busy(world->gpu) || window->is_stale;
    set_title(window, world);
    present(window);
    return gpu_check(world->gpu);
}

/* ---- The object ------------------------------------------------------------------------------ */

/* The view's size is for an ordinary screen, so the window is scaled up on a dense one. */
static void show(const window *window) {
    GLFWwindow *glfw = glfw_of(window);
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(glfw, &units, NULL);
    glfwGetFramebufferSize(glfw, &pixels, NULL);
    double scale = density_of(glfw) * (pixels > 0 ? (double)units / pixels : 1);
    glfwSetWindowShouldClose(glfw, GLFW_FALSE);
    glfwSetWindowSize(glfw, (int)ceil(scale * (double)window->view.width),
                      (int)ceil(scale * (double)window->view.height));
    glfwShowWindow(glfw);
}

mpmrt_status window_create(host *host, mpmrt_handle simulation, const mpmrt_entry *view,
                           window **created) {
    gpu *gpu = host->gpu;
    window made = {host, simulation, renderer_for(gpu), .queue = {DYNARRAY_OF(event)},
                   .held_button = -1};
    TRY(view_create(&host->errors, view, &made.view));
    if (!gpu->window || gpu->window_is_shown) {
        return REFUSE(&host->errors, gpu->window ? "a window is open already"
                                                 : "there is no display to open a window on");
    }
    *created = malloc(sizeof made);
    if (!*created) {
        return OUT_OF_MEMORY(&host->errors);
    }
    gpu->gl.GenTextures(1, &made.texture);
    gpu->gl.GenFramebuffers(1, &made.framebuffer);
    gpu->window_is_shown = true;
    gpu->while_compiling = stay_alive;
    gpu->waiter = *created;
    **created = made;
    ui_open();
    show(*created);
    input_listen(gpu->window, &(*created)->queue);
    return MPMRT_OK;
}

static void window_free(void *object) {
    window *window = object;
    gpu *gpu = window->host->gpu;
    input_listen(gpu->window, NULL);
    ui_close();
    glfwHideWindow(gpu->window);
    gpu->window_is_shown = false;
    gpu->while_compiling = NULL;
    gpu->gl.DeleteFramebuffers(1, &window->framebuffer);
    gpu->gl.DeleteTextures(1, &window->texture);
    renderer_free(&window->renderer);
    dynarray_free(&window->queue.events);
    free(window);
}

static mpmrt_status window_report(void *object, const char *key, report *report) {
    (void)key;
    const window *window = object;
    view_report(&window->view, report);
    report_add(report, "paused", MPMRT_BOOLEAN(window->paused));
    report_add(report, "closed", MPMRT_BOOLEAN(glfwWindowShouldClose(glfw_of(window))));
    report_add(report, "compiling", MPMRT_BOOLEAN(window->is_compiling));
    return MPMRT_OK;
}

static mpmrt_status window_assign(void *object, const mpmrt_entry *settings) {
    typedef struct own {
        bool paused;
        mpmrt_value simulation;
    } own;
    static const param params[] = {
        {"paused", PARAM_BOOLEAN, offsetof(own, paused), 0, ANY, "", "", PARAM_LIVE},
        {"simulation", PARAM_VALUE, offsetof(own, simulation), 0, ANY, "", "a simulation",
         PARAM_LIVE, .kinds = KIND(HANDLE)}};
    window *assigned = object;
    errors *errors = &assigned->host->errors;
    window changed = *assigned;
    own given = {changed.paused, MPMRT_HANDLE(changed.simulation)};
    for (; settings && settings->key; settings++) {
        param_table table = PARAM_TABLE("window", params);
        TRY(param_named(table, settings->key)
                ? params_assign(table, errors, MPMRT_ENTRIES(*settings), 0, &given)
                : view_assign(errors, settings, &changed.view));
    }
    changed.paused = given.paused;
    changed.simulation = given.simulation.handle;
    changed.is_stale = true;
    TRY(window_camera(&changed, &(camera){0}));
    *assigned = changed;
    return MPMRT_OK;
}

const object_class window_class = {"window", window_report, window_assign, window_free};
