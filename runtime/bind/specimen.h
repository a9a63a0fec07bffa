/* Specimens, of which lua/mpmrt/specimen.lua has the rest. */
#pragma once

#include "bind/state.h"

/* Adds to the table on top of the stack. */
void open_specimens(lua_State *L);
