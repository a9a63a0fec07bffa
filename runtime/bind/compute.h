/* A script's own buffers and kernels. */
#pragma once

#include "bind/state.h"

/* Adds their constructors to the table on top of the stack. */
void open_compute(lua_State *L);
