#include "bind/fields.h"

#include "bind/array.h"
#include "bind/object.h"
#include "bind/settings.h"

static const char SIMULATION[] = "simulation";

static bool is_of_grid(lua_State *L) {
    return lua_toboolean(L, lua_upvalueindex(1));
}

static int read_field(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_array *rows = push_array(L);
    check_status(L,
                 (is_of_grid(L) ? mpmrt_grid_read : mpmrt_read)(runtime_of(L), self, field, rows));
    count_array_memory(L, rows);
    return 1;
}

static int write_field(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_value rows = push_converted_value(L, 3, field);
    check_status(
        L, (is_of_grid(L) ? mpmrt_grid_write : mpmrt_write)(runtime_of(L), self, field, rows));
    return 0;
}

static int copy_field(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_handle *made = push_object(L, "buffer", 0);
    check_status(L,
                 (is_of_grid(L) ? mpmrt_grid_copy : mpmrt_copy)(runtime_of(L), self, field, made));
    count_object_memory(L);
    return 1;
}

void open_fields(lua_State *L) {
    static const luaL_Reg of_particles[] = {
        {"read", read_field}, {"write", write_field}, {"buffer", copy_field}, {NULL, NULL}};
    static const luaL_Reg of_grid[] = {{"grid_read", read_field},
                                       {"grid_write", write_field},
                                       {"grid_buffer", copy_field},
                                       {NULL, NULL}};
    add_methods(L, SIMULATION, of_particles);
    lua_pushboolean(L, true);
    luaL_setfuncs(L, of_grid, 1);
}
