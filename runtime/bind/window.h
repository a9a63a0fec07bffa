/* The window, and the widgets of its panes. lua/meta/window.lua describes them. */
#pragma once

#include "bind/state.h"

/* Adds to the table on top of the stack. */
void open_window(lua_State *L);
