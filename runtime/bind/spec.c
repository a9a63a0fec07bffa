/* require "mpmrt.spec". A stock Lua looks for this function in mpmrt.so by itself. */
#include "bind/module.h"
#include "mpmrt_lua.h"

int luaopen_mpmrt_spec(lua_State *L) {
    luaopen_mpmrt(L);
    push_own_module(L, "mpmrt.assertions");
    lua_call(L, 0, 1);
    return 1;
}
