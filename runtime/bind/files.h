/* Files and folders, for the runtime's own Lua modules. */
#pragma once

#include <lua.h>

/* Adds to mpmrt.core, which is on top of the stack. */
void open_files(lua_State *L);
