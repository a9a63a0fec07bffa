#include "bind/widgets.h"

#include "view/ui.h"

static float float_at(lua_State *L, int index) {
    return (float)luaL_checknumber(L, index);
}

static int pane(lua_State *L) {
    ui_pane(luaL_checkstring(L, 1), float_at(L, 2), float_at(L, 3), float_at(L, 4), float_at(L, 5));
    return 0;
}

static int section(lua_State *L) {
    lua_pushboolean(L, ui_section(luaL_checkstring(L, 1), lua_toboolean(L, 2)));
    return 1;
}

static int text(lua_State *L) {
    ui_text(luaL_checkstring(L, 1), lua_toboolean(L, 2));
    return 0;
}

static int hint(lua_State *L) {
    ui_hint(luaL_checkstring(L, 1));
    return 0;
}

static int same_line(lua_State *L) {
    (void)L;
    ui_same_line();
    return 0;
}

static int button(lua_State *L) {
    lua_pushboolean(L, ui_push_button(luaL_checkstring(L, 1), lua_toboolean(L, 2)));
    return 1;
}

static int checkbox(lua_State *L) {
    bool value = lua_toboolean(L, 2);
    bool has_changed = ui_checkbox(luaL_checkstring(L, 1), &value);
    lua_pushboolean(L, value);
    return has_changed;
}

/* A number, or a list of up to four. Gives how many. */
static int read_numbers(lua_State *L, double values[4]) {
    if (lua_isnumber(L, 2)) {
        values[0] = lua_tonumber(L, 2);
        return 1;
    }
    int count = (int)luaL_len(L, 2);
    luaL_argcheck(L, count >= 1 && count <= 4, 2, "1 to 4 numbers");
    for (int k = 0; k < count; k++, lua_pop(L, 1)) {
        lua_geti(L, 2, k + 1);
        values[k] = lua_tonumber(L, -1);
    }
    return count;
}

/* In the form that they were read in. */
static int push_numbers(lua_State *L, const double *values, int count) {
    lua_newtable(L);
    for (int k = 0; k < count; k++) {
        lua_pushnumber(L, values[k]);
        lua_rawseti(L, -2, k + 1);
    }
    if (lua_isnumber(L, 2)) {
        lua_pushnumber(L, values[0]);
    }
    return 1;
}

static int slider(lua_State *L) {
    double values[4];
    int count = read_numbers(L, values);
    const double range[2] = {luaL_checknumber(L, 3), luaL_checknumber(L, 4)};
    return ui_slider(luaL_checkstring(L, 1), values, count, range, lua_toboolean(L, 5))
               ? push_numbers(L, values, count)
               : 0;
}

static int color(lua_State *L) {
    double values[4] = {0};
    read_numbers(L, values);
    return ui_color(luaL_checkstring(L, 1), values) ? push_numbers(L, values, 3) : 0;
}

static int choice(lua_State *L) {
    int count = (int)luaL_len(L, 3);
    int index = -1;
    const char **names = lua_newuserdatauv(L, (size_t)count * sizeof *names, 0);
    for (int k = 0; k < count; k++, lua_pop(L, 1)) {
        lua_geti(L, 3, k + 1);
        names[k] = luaL_checkstring(L, -1);
        index = lua_rawequal(L, 2, -1) ? k : index;
    }
    bool has_changed = ui_choice(luaL_checkstring(L, 1), &index, names, count);
    lua_geti(L, 3, index + 1);
    return has_changed;
}

static int is_held(lua_State *L) {
    lua_pushboolean(L, ui_is_held());
    return 1;
}

static int plot(lua_State *L) {
    int count = (int)luaL_len(L, 2);
    float *values = lua_newuserdatauv(L, (size_t)count * sizeof *values, 0);
    for (int k = 0; k < count; k++, lua_pop(L, 1)) {
        lua_geti(L, 2, k + 1);
        values[k] = (float)lua_tonumber(L, -1);
    }
    ui_plot(luaL_checkstring(L, 1), values, count);
    return 0;
}

static int ring(lua_State *L) {
    ui_ring(float_at(L, 1), float_at(L, 2), float_at(L, 3));
    return 0;
}

static int line(lua_State *L) {
    ui_line((double[]){float_at(L, 1), float_at(L, 2)}, (double[]){float_at(L, 3), float_at(L, 4)});
    return 0;
}

void push_widgets(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"pane", pane},         {"section", section},     {"text", text},
        {"hint", hint},         {"same_line", same_line}, {"button", button},
        {"checkbox", checkbox}, {"slider", slider},       {"color", color},
        {"choice", choice},     {"is_held", is_held},     {"plot", plot},
        {"ring", ring},         {"line", line},           {NULL, NULL}};
    luaL_newlib(L, functions);
}
