/* A simulation and its methods. */
#pragma once

#include "bind/state.h"

/* Adds its functions to the table on top of the stack. */
void open_simulations(lua_State *L);
