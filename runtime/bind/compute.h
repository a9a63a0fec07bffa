/* A script's own buffers and kernels. */
#pragma once

#include <lua.h>

/* Adds to mpmrt.core, which is on top of the stack. */
void open_compute(lua_State *L);
