/* The modules of the Lua library. */
#pragma once

#include "bind/core/state.h"

/* Pushes a Lua module that is compiled in, such as "mpmrt.cli". Each runs once in a state. */
void push_own_module(lua_State *L, const char *name);

/* Pushes mpmrt.core, the C half of the module. lua/meta/core.lua describes its functions. */
void push_core(lua_State *L);

/* Each of these has a file of its own, and adds to mpmrt.core, which is on top of the stack. */
void open_simulations(lua_State *L);
void open_compute(lua_State *L);
void open_files(lua_State *L);
void open_window(lua_State *L);
void open_sandbox(lua_State *L);
