#include "view/window.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/clock.h"
#include "view/renderer.h"

static const double FRAME_SECONDS = 1.0 / 60;
static const double DEGREES_PER_PIXEL = 0.3;
static const double ZOOM_PER_NOTCH = 1.15;

struct window {
    renderer renderer;
    GLFWwindow *glfw;
    GLuint texture, framebuffer;
    view view;
    bool paused, dragging;
    bool stale; /* the picture on the screen no longer shows the view */
    double cursor[2];
    double drawn_at, drawn_time; /* by the wall clock, and by the world's */
};

/* ---- Input ----------------------------------------------------------------------------------- */

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    window *window = glfwGetWindowUserPointer(glfw);
    if (action == GLFW_PRESS && key == GLFW_KEY_SPACE) {
        window->paused = !window->paused;
    } else if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(glfw, GLFW_TRUE);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    (void)modifiers;
    window *window = glfwGetWindowUserPointer(glfw);
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
        window->dragging = action == GLFW_PRESS;
    }
}

static void on_cursor(GLFWwindow *glfw, double x, double y) {
    window *window = glfwGetWindowUserPointer(glfw);
    view *view = &window->view;
    if (window->dragging) {
        view->azimuth -= DEGREES_PER_PIXEL * (x - window->cursor[0]);
        view->elevation += DEGREES_PER_PIXEL * (y - window->cursor[1]);
        view->elevation = fmin(fmax(view->elevation, -90), 90);
        window->stale = true;
    }
    window->cursor[0] = x;
    window->cursor[1] = y;
}

static void on_scroll(GLFWwindow *glfw, double x, double y) {
    (void)x;
    window *window = glfwGetWindowUserPointer(glfw);
    window->view.zoom = fmin(fmax(window->view.zoom * pow(ZOOM_PER_NOTCH, y), MIN_ZOOM), MAX_ZOOM);
    window->stale = true;
}

static void on_refresh(GLFWwindow *glfw) {
    ((window *)glfwGetWindowUserPointer(glfw))->stale = true;
}

static void listen(GLFWwindow *glfw, window *window) {
    glfwSetWindowUserPointer(glfw, window);
    glfwSetKeyCallback(glfw, window ? on_key : NULL);
    glfwSetMouseButtonCallback(glfw, window ? on_button : NULL);
    glfwSetCursorPosCallback(glfw, window ? on_cursor : NULL);
    glfwSetScrollCallback(glfw, window ? on_scroll : NULL);
    glfwSetWindowRefreshCallback(glfw, window ? on_refresh : NULL);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void present(window *window) {
    const GladGLContext *gl = &window->renderer.world->gpu->gl;
    GLsizei width = (GLsizei)window->view.width;
    GLsizei height = (GLsizei)window->view.height;
    gl->MemoryBarrier(GL_PIXEL_BUFFER_BARRIER_BIT);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, window->renderer.image.id);
    gl->BindTexture(GL_TEXTURE_2D, window->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, window->framebuffer);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             window->texture, 0);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(window->glfw);
}

static void wait_for_next_frame(window *window) {
    glfwPollEvents();
    for (double left; (left = window->drawn_at + FRAME_SECONDS - glfwGetTime()) > 0;) {
        glfwWaitEventsTimeout(left);
    }
    window->drawn_at = glfwGetTime();
}

static void set_title(const window *window) {
    const world *world = window->renderer.world;
    char title[160];
    snprintf(title, sizeof title, "mpmrt: %zu particles, t = %.4g s%s", world->particles.count,
             world->time, window->paused ? ", paused" : "");
    glfwSetWindowTitle(window->glfw, title);
}

mpmrt_status window_draw(window *window) {
    world *world = window->renderer.world;
    TRY(check_interrupt(world->host));
    wait_for_next_frame(window);
    set_title(window);
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window->glfw, &width, &height);
    bool changed = window->stale || world->time != window->drawn_time ||
                   width != window->view.width || height != window->view.height;
    if (width == 0 || height == 0 || (window->paused && !changed)) {
        return MPMRT_OK;
    }
    window->view.width = width;
    window->view.height = height;
    window->stale = false;
    window->drawn_time = world->time;
    TRY(renderer_draw(&window->renderer, &window->view, !world->gpu->software));
    present(window);
    return gpu_check(world->gpu);
}

/* ---- The object ------------------------------------------------------------------------------ */

mpmrt_status window_create(world *world, const mpmrt_entry *view, window **created) {
    gpu *gpu = world->gpu;
    window made = {renderer_for(world), gpu->window, .stale = true};
    TRY(view_create(world->errors, view, &made.view));
    if (!gpu->window || gpu->window_is_shown) {
        return REFUSE(world->errors, gpu->window ? "a window is open already"
                                                 : "there is no display to open a window on");
    }
    *created = malloc(sizeof made);
    if (!*created) {
        return OUT_OF_MEMORY(world->errors);
    }
    gpu->gl.GenTextures(1, &made.texture);
    gpu->gl.GenFramebuffers(1, &made.framebuffer);
    gpu->window_is_shown = true;
    glfwGetCursorPos(made.glfw, &made.cursor[0], &made.cursor[1]);
    **created = made;
    listen(made.glfw, *created);
    glfwSetWindowShouldClose(made.glfw, GLFW_FALSE);
    glfwSetWindowSize(made.glfw, (int)made.view.width, (int)made.view.height);
    glfwShowWindow(made.glfw);
    return MPMRT_OK;
}

static void window_free(void *object) {
    window *window = object;
    gpu *gpu = window->renderer.world->gpu;
    listen(window->glfw, NULL);
    glfwHideWindow(window->glfw);
    gpu->window_is_shown = false;
    gpu->gl.DeleteFramebuffers(1, &window->framebuffer);
    gpu->gl.DeleteTextures(1, &window->texture);
    renderer_free(&window->renderer);
    free(window);
}

static mpmrt_status window_report(void *object, const char *key, report *report) {
    (void)key;
    const window *window = object;
    view_report(&window->view, report);
    report_add(report, "paused", MPMRT_BOOLEAN(window->paused));
    report_add(report, "closed", MPMRT_BOOLEAN(glfwWindowShouldClose(window->glfw)));
    return MPMRT_OK;
}

const object_class window_class = {"window", window_report, NULL, window_free};
