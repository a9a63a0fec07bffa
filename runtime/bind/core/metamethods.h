/* The one metatable of all objects. Fields go through mpmrt_get and mpmrt_set, so a new kind of
 * object needs no code here. */
#pragma once

#include <lua.h>

void open_objects(lua_State *L);
