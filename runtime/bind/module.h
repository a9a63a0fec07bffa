/* The Lua modules that are compiled into the program. */
#pragma once

#include "bind/state.h"

/* Pushes a module, such as "mpmrt.cli". Each is run once in a state. */
void push_own_module(lua_State *L, const char *name);
