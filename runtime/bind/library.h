/* mpmrt.core, the C half of the Lua module. lua/meta/core.lua describes its functions. */
#pragma once

#include <lua.h>

void push_core(lua_State *L);

/* Each of these has a file of its own, and adds to mpmrt.core, which is on top of the stack. */
void open_simulations(lua_State *L);
void open_compute(lua_State *L);
void open_files(lua_State *L);
void open_window(lua_State *L);
void open_sandbox(lua_State *L);
