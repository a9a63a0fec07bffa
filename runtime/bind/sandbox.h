/* What lua/mpmrt/sandbox.lua needs of C: a budget of memory and instructions, and the fence. */
#pragma once

#include "bind/state.h"

/* Adds its functions to the table on top of the stack. */
void open_sandbox(lua_State *L);

/* Counts bytes outside Lua's heap against the budget, if there is one, and gives how many it has
 * counted. Those are to be refunded. */
size_t budget_charge(lua_State *L, size_t bytes);
void budget_refund(lua_State *L, size_t bytes);

/* Gives the state its own allocator back. */
void budget_close(lua_State *L);
