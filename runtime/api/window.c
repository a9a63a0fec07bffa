/* The runtime's own window: its frames, its input and its camera. */
#include "view/window.h"

#include "api/runtime.h"
#include "mpmrt_ui.h"
#include "view/ui.h"

mpmrt_status mpmrt_window_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *view, mpmrt_handle *window) {
    ENTER_WORLD(runtime, simulation);
    struct window *made = NULL;
    TRY(runtime_prepare_object(runtime, window));
    TRY(window_create(&runtime->host, simulation, view, &made));
    runtime->is_in_frame = false;
    return runtime_add(runtime, &window_class, made, NULL, window);
}

/* ---- Frames ---------------------------------------------------------------------------------- */

static void report_input(const window *window, report *report) {
    static const char *const buttons[] = {"left", "right", "middle"};
    const event *event = &window->event;
    report_add(report, "x", MPMRT_NUMBER(window->cursor[0]));
    report_add(report, "y", MPMRT_NUMBER(window->cursor[1]));
    if (window->has_event && event->kind == EVENT_BUTTON) {
        report_add(report, event->is_down ? "pressed" : "released",
                   MPMRT_TEXT(buttons[event->code]));
    } else if (window->has_event && event->kind == EVENT_KEY) {
        key_name key = name_of_key(event->code);
        report_add(report, "key", key.chars[0] ? MPMRT_TEXT(key.chars) : (mpmrt_value){0});
    }
    report_add(report, "pans", MPMRT_BOOLEAN(window->pans));
    report_add(report, "is_on_pane", MPMRT_BOOLEAN(ui_wants_mouse()));
    report_add(report, "is_busy", MPMRT_BOOLEAN(window->queue.events.count > 0));
    report_add(report, "line", MPMRT_NUMBER(ui_line_height()));
}

mpmrt_status mpmrt_window_poll(mpmrt_runtime *runtime, mpmrt_handle window,
                               const mpmrt_entry **input) {
    ENTER_OBJECT(runtime, window, window);
    report made = {0};
    TRY(runtime_need(runtime, input));
    TRY(window_poll(found));
    runtime->is_in_frame = true;
    report_input(found, &made);
    return runtime_return(runtime, MPMRT_OK, &made, input);
}

mpmrt_status mpmrt_window_present(mpmrt_runtime *runtime, mpmrt_handle window,
                                  const mpmrt_entry *settings) {
    ENTER_OBJECT(runtime, window, window);
    struct request {
        bool redraw, wait;
        int64_t inset;
    } request;
    static const param params[] = {
        {"redraw", PARAM_BOOLEAN, offsetof(struct request, redraw), 1, ANY, ""},
        {"wait", PARAM_BOOLEAN, offsetof(struct request, wait), 1, ANY, ""},
        {"inset", PARAM_INTEGER, offsetof(struct request, inset), 0, RANGE(0, 8192), "pixels"}};
    TRY(runtime_check_frame(runtime));
    TRY(params_create(PARAM_TABLE("frame", params), &runtime->host.errors, settings, 0, &request));
    runtime->is_in_frame = false;
    found->view.inset = request.inset;
    return window_draw(found, request.redraw, request.wait);
}

mpmrt_status mpmrt_window_draw(mpmrt_runtime *runtime, mpmrt_handle window) {
    ENTER(runtime);
    TRY(mpmrt_window_poll(runtime, window, &(const mpmrt_entry *){NULL}));
    return mpmrt_window_present(runtime, window, NULL);
}

/* ---- The mouse and the camera ---------------------------------------------------------------- */

mpmrt_status mpmrt_window_claim_mouse(mpmrt_runtime *runtime, mpmrt_handle window) {
    ENTER_OBJECT(runtime, window, window);
    found->is_claimed = true;
    return MPMRT_OK;
}

mpmrt_status mpmrt_window_pick(mpmrt_runtime *runtime, mpmrt_handle window,
                               const mpmrt_entry **picked) {
    ENTER_OBJECT(runtime, window, window);
    world *world = NULL;
    report made = {0};
    TRY(window_world(found, &world));
    mpmrt_status status =
        renderer_pick(&found->renderer, world, &found->view, found->cursor, &made);
    return runtime_return(runtime, status, &made, picked);
}

mpmrt_status mpmrt_window_project(mpmrt_runtime *runtime, mpmrt_handle window,
                                  const mpmrt_entry *point, const mpmrt_entry **pixel) {
    ENTER_OBJECT(runtime, window, window);
    static const param params[] = {{"position", PARAM_VECTOR, 0, 0, ANY, "m", "", PARAM_REQUIRED}};
    camera camera;
    vector position;
    report made = {0};
    TRY(window_camera(found, &camera));
    TRY(params_create(PARAM_TABLE("point", params), &runtime->host.errors, point, 0, &position));
    vector projected = camera_project(&camera, position);
    double depth = projected.at[2];
    report_add(&made, "x", MPMRT_NUMBER(projected.at[0]));
    report_add(&made, "y", MPMRT_NUMBER(projected.at[1]));
    report_add(&made, "depth", MPMRT_NUMBER(depth));
    report_add(&made, "pixels_per_metre",
               MPMRT_NUMBER(camera.focal_length / (depth * camera.unit)));
    return runtime_return(runtime, MPMRT_OK, &made, pixel);
}

mpmrt_status mpmrt_window_unproject(mpmrt_runtime *runtime, mpmrt_handle window,
                                    const mpmrt_entry *pixel, const mpmrt_entry **point) {
    ENTER_OBJECT(runtime, window, window);
    struct pixel {
        double x, y, depth;
    } given;
    static const param params[] = {
        {"x", PARAM_NUMBER, offsetof(struct pixel, x), 0, ANY, "pixels", "", PARAM_REQUIRED},
        {"y", PARAM_NUMBER, offsetof(struct pixel, y), 0, ANY, "pixels", "", PARAM_REQUIRED},
        {"depth", PARAM_NUMBER, offsetof(struct pixel, depth), 0, ANY, "", "", PARAM_OPTIONAL}};
    camera camera;
    report made = {0};
    TRY(window_camera(found, &camera));
    TRY(params_create(PARAM_TABLE("pixel", params), &runtime->host.errors, pixel, 0, &given));
    double depth = camera.focus.size == 2 || isnan(given.depth) ? camera.distance : given.depth;
    report_vector(&made, "position", camera_unproject(&camera, given.x, given.y, depth));
    return runtime_return(runtime, MPMRT_OK, &made, point);
}
