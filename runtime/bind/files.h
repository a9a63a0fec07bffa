/* What Lua's io library lacks for writing results. */
#pragma once

#include "bind/state.h"

/* core.make_folders_for(path) */
int make_folders(lua_State *L);
