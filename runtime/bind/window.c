/* The window and the widgets of its panes. lua/meta/window.lua describes them. */
#include <string.h>

#include "base/params.h"
#include "bind/core/class.h"
#include "bind/core/object.h"
#include "bind/core/results.h"
#include "bind/core/settings.h"
#include "bind/library.h"
#include "mpmrt_ui.h"

/* Pushes settings made of a function's arguments from `first` on. `keys` ends with NULL. */
static const mpmrt_entry *push_named_arguments(lua_State *L, int first, const char *const *keys) {
    int last = lua_gettop(L);
    lua_newtable(L);
    for (int index = first; *keys && index <= last; keys++, index++) {
        lua_pushvalue(L, index);
        lua_setfield(L, -2, *keys);
    }
    return push_settings(L, last + 1, NULL);
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Returns the values of a call's results, in the order of `keys`. */
static int return_values(lua_State *L, const mpmrt_entry *results, const char *const *keys) {
    push_results(L, results);
    int table = lua_gettop(L);
    for (; *keys; keys++) {
        lua_getfield(L, table, *keys);
    }
    return lua_gettop(L) - table;
}

/* ---- The window ------------------------------------------------------------------------------ */

static int check_view(lua_State *L) {
    return return_nothing(L, mpmrt_view_check(runtime_of(L), push_settings(L, 1, NULL)));
}

static int new_window(lua_State *L) {
    mpmrt_handle simulation = check_self(L, "simulation");
    const mpmrt_entry *view = push_settings(L, 2, NULL);
    mpmrt_handle *made = push_object(L, "window", 0);
    check_status(L, mpmrt_window_create(runtime_of(L), simulation, view, made));
    return 1;
}

/* Clears the target and the color in the same call, since they may not suit another simulation. */
static int assign(lua_State *L, mpmrt_handle self) {
    static const mpmrt_entry cleared[] = {{"target"}, {"color"}};
    const mpmrt_entry *given = push_settings(L, 2, NULL);
    size_t size = (entries_count(given) + 1) * sizeof *given;
    mpmrt_entry *settings = lua_newuserdatauv(L, sizeof cleared + size, 0);
    memcpy(settings, cleared, sizeof cleared);
    memcpy(settings + COUNT_OF(cleared), given, size);
    return return_nothing(L, mpmrt_set(runtime_of(L), self, settings));
}

static int poll(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *input = NULL;
    binding_of(L)->polled_window = self;
    return return_results(L, mpmrt_window_poll(runtime_of(L), self, &input), &input);
}

static int draw(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *settings = push_named_arguments(L, 2, KEYS("redraw", "inset", "wait"));
    return return_nothing(L, mpmrt_window_present(runtime_of(L), self, settings));
}

static int project(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *point = push_named_arguments(L, 2, KEYS("position"));
    const mpmrt_entry *pixel = NULL;
    check_status(L, mpmrt_window_project(runtime_of(L), self, point, &pixel));
    return return_values(L, pixel, KEYS("x", "y", "depth", "pixels_per_metre"));
}

static int unproject(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *pixel = push_named_arguments(L, 2, KEYS("x", "y", "depth"));
    const mpmrt_entry *point = NULL;
    check_status(L, mpmrt_window_unproject(runtime_of(L), self, pixel, &point));
    return return_values(L, point, KEYS("position"));
}

/* ---- Widgets --------------------------------------------------------------------------------- */

/* Each kind of widget, with the keys of its Lua function's arguments. */
static const struct widget {
    const char *kind, *keys[6];
} widgets[] = {
    {"pane", {"label", "x", "y", "width", "height"}},
    {"section", {"label", "is_open"}},
    {"text", {"text", "is_error"}},
    {"hint", {"text"}},
    {"same_line"},
    {"button", {"label", "is_chosen"}},
    {"checkbox", {"label", "value"}},
    {"slider", {"label", "value", "min", "max", "is_log"}},
    {"color", {"label", "value"}},
    {"choice", {"label", "value", "options"}},
    {"is_held"},
    {"plot", {"label", "values"}},
    {"ring", {"x", "y", "radius"}},
    {"line", {"x", "y", "to_x", "to_y"}},
};

/* Replaces the list of names at `index` with one text that has a name on each line. */
static void join_lines(lua_State *L, int index) {
    lua_pushliteral(L, "");
    for (lua_Integer i = 1; i <= luaL_len(L, index); i++) {
        lua_geti(L, index, i);
        lua_pushliteral(L, "\n");
        lua_concat(L, 3);
    }
    lua_replace(L, index);
}

/* The upvalue is the widget's row. */
static int show_widget(lua_State *L) {
    const struct widget *widget = lua_touserdata(L, lua_upvalueindex(1));
    if (strcmp(widget->kind, "choice") == 0) {
        join_lines(L, 3);
    }
    const mpmrt_entry *settings = push_named_arguments(L, 1, widget->keys);
    const mpmrt_entry *outcome = NULL;
    const binding *binding = binding_of(L);
    check_status(L, mpmrt_window_widget(binding->runtime, binding->polled_window, widget->kind,
                                        settings, &outcome));
    return return_values(L, outcome, KEYS("value"));
}

void open_window(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"window", new_window}, {"check_view", check_view}, {NULL, NULL}};
    static const method methods[] = {{"assign", .custom = assign},
                                     {"poll", .custom = poll},
                                     {"draw", .custom = draw},
                                     {"claim", .act = mpmrt_window_claim_mouse},
                                     {"pick", .report = mpmrt_window_pick},
                                     {"project", .custom = project},
                                     {"unproject", .custom = unproject},
                                     {"close", .plain = close_object},
                                     {NULL}};
    luaL_setfuncs(L, functions, 0);
    add_class(L, "window", methods);
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(widgets); i++) {
        lua_pushlightuserdata(L, (void *)&widgets[i]);
        lua_pushcclosure(L, show_widget, 1);
        lua_setfield(L, -2, widgets[i].kind);
    }
    lua_setfield(L, -2, "ui");
}
