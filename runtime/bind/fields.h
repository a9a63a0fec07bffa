/* Reading and writing the fields of particles and nodes. */
#pragma once

#include "bind/state.h"

/* Adds the particles' calls to a simulation's methods, and the nodes' to the table on top of the
 * stack. */
void open_fields(lua_State *L);
