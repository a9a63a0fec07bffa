#include "bind/simulation.h"

#include "bind/array.h"
#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"

static const char SIMULATION[] = "simulation";

static int new_simulation(lua_State *L) {
    const mpmrt_entry *settings = push_settings(L, 1, NULL);
    if (lua_gc(L, LUA_GCISRUNNING) == 1) {
        lua_gc(L, LUA_GCCOLLECT); /* it cannot see the GPU memory that forgotten ones hold */
    }
    mpmrt_handle *made = push_object(L, SIMULATION, 0);
    check_status(L, mpmrt_simulation_create(runtime_of(L), settings, made));
    return 1;
}

typedef mpmrt_status part_maker(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry *, mpmrt_handle *);

static int new_part(lua_State *L, const char *class, const char *first, part_maker *create) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const mpmrt_entry *settings = push_settings(L, 2, first);
    mpmrt_handle *made = push_object(L, class, 1);
    check_status(L, create(runtime_of(L), self, settings, made));
    return 1;
}

static int material(lua_State *L) {
    return new_part(L, "material", "preset", mpmrt_material_create);
}

static int add(lua_State *L) {
    return new_part(L, "body", NULL, mpmrt_body_create);
}

static int new_window(lua_State *L) {
    return new_part(L, "window", NULL, mpmrt_window_create);
}

static int draw_window(lua_State *L) {
    check_status(L, mpmrt_window_draw(runtime_of(L), check_self(L, "window")));
    return 0;
}

static int step(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(L, mpmrt_step(runtime_of(L), self, luaL_optinteger(L, 2, 1)));
    return 0;
}

static int advance(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(L, mpmrt_advance(runtime_of(L), self, luaL_checknumber(L, 2)));
    return 0;
}

static int read_field(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_array *rows = push_array(L);
    check_status(L, mpmrt_read(runtime_of(L), self, field, rows));
    count_array_memory(L, rows);
    return 1;
}

static int write_field(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_value rows = push_converted_value(L, 3, field);
    check_status(L, mpmrt_write(runtime_of(L), self, field, rows));
    return 0;
}

static int totals(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const mpmrt_entry *filter = push_settings(L, 2, NULL);
    const mpmrt_entry *results = NULL;
    check_status(L, mpmrt_totals(runtime_of(L), self, filter, &results));
    push_results(L, results);
    return 1;
}

static int ask(lua_State *L,
               mpmrt_status (*call)(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry **)) {
    const mpmrt_entry *results = NULL;
    check_status(L, call(runtime_of(L), check_self(L, SIMULATION), &results));
    push_results(L, results);
    return 1;
}

static int health(lua_State *L) {
    return ask(L, mpmrt_health);
}

static int memory(lua_State *L) {
    return ask(L, mpmrt_memory);
}

static int profile(lua_State *L) {
    return ask(L, mpmrt_profile);
}

static int hash(lua_State *L) {
    char digits[MPMRT_HASH_SIZE];
    check_status(L, mpmrt_hash(runtime_of(L), check_self(L, SIMULATION), digits));
    lua_pushstring(L, digits);
    return 1;
}

static int render(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *path = luaL_checkstring(L, 2);
    const mpmrt_entry *view = push_settings(L, 3, NULL);
    check_status(L, mpmrt_render(runtime_of(L), self, path, view));
    return 0;
}

void open_simulations(lua_State *L) {
    static const luaL_Reg functions[] = {{"simulation", new_simulation},
                                         {"window", new_window},
                                         {"draw", draw_window},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"material", material},  {"add", add},         {"step", step},
        {"advance", advance},    {"read", read_field}, {"write", write_field},
        {"totals", totals},      {"health", health},   {"memory", memory},
        {"profile", profile},    {"hash", hash},       {"render", render},
        {"close", close_object}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    add_methods(L, SIMULATION, methods);
}
