#include "bind/window.h"

#include "api/runtime.h"
#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"
#include "bind/vector.h"
#include "bind/widgets.h"
#include "view/ui.h"
#include "view/window.h"

static const char WINDOW[] = "window";

static window *check_window(lua_State *L) {
    void *found = NULL;
    check_status(L, runtime_find(runtime_of(L), check_self(L, WINDOW), &window_class, &found));
    return found;
}

static camera check_camera(lua_State *L) {
    camera camera;
    check_status(L, window_camera(check_window(L), &camera));
    return camera;
}

static int check_view(lua_State *L) {
    errors errors;
    view view;
    if (view_create(&errors, push_settings(L, 1, NULL), &view)) {
        raise_error(L, "%s", errors.message);
    }
    return 0;
}

static int new_window(lua_State *L) {
    mpmrt_handle simulation = check_self(L, "simulation");
    const mpmrt_entry *view = push_settings(L, 2, NULL);
    mpmrt_handle *made = push_object(L, WINDOW, 0);
    check_status(L, mpmrt_window_create(runtime_of(L), simulation, view, made));
    return 1;
}

static int assign(lua_State *L) {
    mpmrt_handle self = check_self(L, WINDOW);
    window *window = check_window(L);
    view before = window->view;
    window->view.target = (vector){0}; /* those of another scene may not fit */
    window->view.color[0] = '\0';
    mpmrt_status status = mpmrt_set(runtime_of(L), self, push_settings(L, 2, NULL));
    window->view = status ? before : window->view;
    check_status(L, status);
    return 0;
}

static int poll(lua_State *L) {
    static const char *const buttons[] = {"left", "right", "middle"};
    window *window = check_window(L);
    check_status(L, window_poll(window));
    const event *event = &window->event;
    bool is_key = window->has_event && event->kind == EVENT_KEY;
    bool is_button = window->has_event && event->kind == EVENT_BUTTON;
    key_name key = is_key ? name_of_key(event->code) : (key_name){""};
    mpmrt_value none = {0};
    push_results(L, MPMRT_ENTRIES({"x", MPMRT_NUMBER(window->cursor[0])},
                                  {"y", MPMRT_NUMBER(window->cursor[1])},
                                  {"key", key.chars[0] ? MPMRT_TEXT(key.chars) : none},
                                  {event->is_down ? "pressed" : "released",
                                   is_button ? MPMRT_TEXT(buttons[event->code]) : none},
                                  {"pans", MPMRT_BOOLEAN(window->pans)},
                                  {"is_on_pane", MPMRT_BOOLEAN(ui_wants_mouse())},
                                  {"is_busy", MPMRT_BOOLEAN(window->queue.events.count > 0)},
                                  {"line", MPMRT_NUMBER(ui_line_height())}));
    return 1;
}

static int draw(lua_State *L) {
    window *window = check_window(L);
    window->view.inset = luaL_checkinteger(L, 3);
    check_status(L, window_draw(window, lua_toboolean(L, 2)));
    return 0;
}

static int claim(lua_State *L) {
    check_window(L)->is_claimed = true;
    return 0;
}

static int pick(lua_State *L) {
    window *window = check_window(L);
    world *world = NULL;
    report made = {0};
    const mpmrt_entry *results = NULL;
    check_status(L, window_world(window, &world));
    mpmrt_status status =
        renderer_pick(&window->renderer, world, &window->view, window->cursor, &made);
    check_status(L, runtime_return(runtime_of(L), status, &made, &results));
    push_results(L, results);
    return 1;
}

static vector check_point(lua_State *L, int index) {
    vector point = {.size = 3};
    for (int axis = 0; axis < 3; axis++, lua_pop(L, 1)) {
        lua_geti(L, index, axis + 1);
        point.at[axis] = lua_tonumber(L, -1);
    }
    return point;
}

static int project(lua_State *L) {
    camera camera = check_camera(L);
    vector seen = camera_project(&camera, check_point(L, 2));
    for (int k = 0; k < 3; k++) {
        lua_pushnumber(L, seen.at[k]);
    }
    lua_pushnumber(L, camera.focal_length / (seen.at[2] * camera.unit));
    return 4;
}

static int unproject(lua_State *L) {
    camera camera = check_camera(L);
    double depth = camera.focus.size == 2 ? camera.distance : luaL_optnumber(L, 4, camera.distance);
    vector point = camera_unproject(&camera, luaL_checknumber(L, 2), luaL_checknumber(L, 3), depth);
    push_vector(L, point.at, point.size);
    return 1;
}

void open_window(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"assign", assign},       {"poll", poll},          {"draw", draw},
        {"claim", claim},         {"pick", pick},          {"project", project},
        {"unproject", unproject}, {"close", close_object}, {NULL, NULL}};
    luaL_setfuncs(L, (luaL_Reg[]){{"window", new_window}, {"check_view", check_view}, {NULL, NULL}},
                  0);
    add_methods(L, WINDOW, methods);
    push_widgets(L);
    lua_setfield(L, -2, "ui");
}
