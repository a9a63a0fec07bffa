/* The window and the widgets of its panes. lua/meta/window.lua describes them. */
#pragma once

#include <lua.h>

/* Adds to mpmrt.core, which is on top of the stack. */
void open_window(lua_State *L);
