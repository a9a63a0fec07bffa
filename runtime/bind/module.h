/* Loads the Lua modules that are compiled into the library. */
#pragma once

#include "bind/core/state.h"

/* Pushes a module, such as "mpmrt.cli". Each module runs once in a state. */
void push_own_module(lua_State *L, const char *name);
