/* The methods of the air. */
#pragma once

#include <lua.h>

void open_air(lua_State *L);
