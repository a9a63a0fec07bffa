/* Shows a world in the context's GLFW window, and lets the user orbit, pan, zoom and pause. Between
 * a poll and a draw, a host may add panes (view/ui.h), and take the mouse for itself. */
#pragma once

#include "view/input.h"
#include "view/renderer.h"

typedef struct window {
    host *host;
    mpmrt_handle simulation;
    renderer renderer;
    GLuint texture, framebuffer;
    view view, drawn_view;
    bool is_stale;     /* the picture must be drawn again */
    bool is_compiling; /* the next picture or substep would have to wait for its programs */
    double drawn_at, shown_at;
    bool paused;

    input_queue queue;
    double cursor[2];
    int held_button; /* the button that went down on the picture, or -1 */
    bool pans;       /* the drag pans, and does not orbit */
    bool is_claimed; /* the host has taken the drag, so it leaves the camera alone */
    event event;     /* the key or button of the last poll, if `has_event` */
    bool has_event;
} window;

extern const object_class window_class;

mpmrt_status window_create(host *host, mpmrt_handle simulation, const mpmrt_entry *view,
                           window **created);

/* Waits until a 60th of a second has passed since the last poll, and handles some input. */
mpmrt_status window_poll(window *window);

/* Redraws the picture if `has_changed` or the view has changed, and shows it under the new panes.
 * Unless it `waits`, it keeps the old picture while the new one's programs compile, and has those
 * of the next substeps compiled too. */
mpmrt_status window_draw(window *window, bool has_changed, bool waits);

mpmrt_status window_world(const window *window, world **found);
mpmrt_status window_camera(window *window, camera *camera);
