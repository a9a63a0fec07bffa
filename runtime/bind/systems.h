/* The calls of air and magnets. */
#pragma once

#include <lua.h>

void open_systems(lua_State *L);
