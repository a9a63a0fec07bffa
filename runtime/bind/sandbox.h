/* What lua/mpmrt/sandbox.lua needs of C: limits on files, memory and instructions. */
#pragma once

#include <lua.h>

/* Adds to mpmrt.core, which is on top of the stack. */
void open_sandbox(lua_State *L);
