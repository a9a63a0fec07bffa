/* Files, folders, checkpoints, exports and surfaces. */
#pragma once

#include "bind/state.h"

/* Adds to the table on top of the stack. */
void open_files(lua_State *L);
