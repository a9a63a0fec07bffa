#include "bind/core/vector.h"

static const char METATABLE[] = "mpmrt.vector";
static const char FREEZE[] = "mpmrt.vector.freeze";

void open_vectors(lua_State *L) {
    lua_getfield(L, -1, "metatable");
    lua_setfield(L, LUA_REGISTRYINDEX, METATABLE);
    lua_getfield(L, -1, "freeze");
    lua_setfield(L, LUA_REGISTRYINDEX, FREEZE);
    lua_pop(L, 1);
}

void make_vector(lua_State *L) {
    luaL_setmetatable(L, METATABLE);
}

void freeze_copy(lua_State *L, const char *name, int owner) {
    lua_getfield(L, LUA_REGISTRYINDEX, FREEZE);
    lua_insert(L, -2);
    lua_pushstring(L, name);
    if (owner) {
        lua_pushvalue(L, owner);
    }
    lua_call(L, owner ? 3 : 2, 1);
}

void push_vector(lua_State *L, const double *components, int size) {
    lua_createtable(L, size, 0);
    for (int i = 0; i < size; i++) {
        lua_pushnumber(L, components[i]);
        lua_rawseti(L, -2, i + 1);
    }
    make_vector(L);
}
