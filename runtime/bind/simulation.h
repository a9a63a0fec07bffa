/* Simulations and their parts, shapes and specimens. */
#pragma once

#include <lua.h>

/* Adds to mpmrt.core, which is on top of the stack. */
void open_simulations(lua_State *L);
