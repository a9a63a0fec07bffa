/* mpmrt.core, the C half of the Lua module. lua/meta/core.lua describes its functions. */
#pragma once

#include <lua.h>

void push_core(lua_State *L);
