/* Loads the Lua modules that are compiled into the library. */
#include <string.h>

#include "base/embedded.h"
#include "bind/core/results.h"
#include "bind/core/vector.h"
#include "bind/library.h"
#include "mpmrt_lua.h"

/* The registry's table of loaded modules. busted would roll package.loaded back after each file. */
static const char MODULES[] = "mpmrt.modules";

static int require_own(lua_State *L) {
    push_own_module(L, luaL_checkstring(L, 1));
    return 1;
}

/* The runtime's modules see the state's globals, and a `require` that finds only each other. */
static void push_environment(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, require_own);
    lua_setfield(L, -2, "require");
    lua_newtable(L);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

static void run_module(lua_State *L, const char *name) {
    const char *stem = luaL_gsub(L, strcmp(name, "mpmrt") == 0 ? "mpmrt.init" : name, ".", "/");
    const char *chunk = lua_pushfstring(L, OWN_CHUNK "%s.lua", stem);
    const embedded_file *file = embedded_find(embedded_scripts, chunk + strlen(OWN_CHUNK));
    if (!file) {
        raise_error(L, "the runtime has no module '%s'", name);
    }
    if (luaL_loadbufferx(L, file->text, strlen(file->text), chunk, "t") != LUA_OK) {
        lua_error(L);
    }
    push_environment(L);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void push_own_module(lua_State *L, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, MODULES);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        if (strcmp(name, "mpmrt.core") == 0) {
            push_core(L);
        } else {
            run_module(L, name);
        }
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
}

/* ---- The entry points of mpmrt_lua.h --------------------------------------------------------- */

int luaopen_mpmrt(lua_State *L) {
    luaL_checkversion(L);
    push_own_module(L, "mpmrt.vector");
    open_vectors(L);
    push_own_module(L, "mpmrt");
    return 1;
}

/* A stock Lua finds this function in mpmrt.so by itself, for require "mpmrt.spec". */
int luaopen_mpmrt_spec(lua_State *L) {
    luaopen_mpmrt(L);
    push_own_module(L, "mpmrt.assertions");
    lua_call(L, 0, 1);
    return 1;
}

static int load_sandboxed(lua_State *L) {
    const char *path = lua_touserdata(L, 1);
    const mpmrt_entry *settings = lua_touserdata(L, 2);
    luaopen_mpmrt(L);
    push_own_module(L, "mpmrt.sandbox");
    lua_getfield(L, -1, "load_for_host");
    lua_pushstring(L, path);
    push_results(L, settings ? settings : &(mpmrt_entry){0});
    lua_call(L, 2, 1);
    return 1;
}

int mpmrt_lua_load_sandboxed(lua_State *L, const char *path, const mpmrt_entry *settings) {
    lua_pushcfunction(L, load_sandboxed);
    lua_pushlightuserdata(L, (void *)path);
    lua_pushlightuserdata(L, (void *)settings);
    return lua_pcall(L, 2, 1, 0);
}
