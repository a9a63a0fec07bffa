/* view/ui.h for Lua. They may be called only between a window's poll and its draw. */
#pragma once

#include "bind/state.h"

void push_widgets(lua_State *L);
