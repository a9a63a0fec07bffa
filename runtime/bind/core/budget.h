/* Accounts for the memory that Lua's objects hold outside its heap, and enforces a sandbox's limits
 * on memory and instructions. */
#pragma once

#include "bind/core/state.h"

/* Limits the whole state from now on, and restarts the count of instructions. */
void budget_set(lua_State *L, double megabytes, double instructions);

/* Counts bytes outside Lua's heap against the limit. Returns how many to refund later, which is 0
 * without a limit. */
size_t budget_charge(lua_State *L, size_t bytes);
void budget_refund(lua_State *L, size_t bytes);

/* Runs the collector as if Lua itself had allocated that many bytes. */
void count_memory(lua_State *L, size_t bytes);

/* Lua functions. The first counts the instructions that a new coroutine can run before the hook
 * sees it, and the second tells whether the script has passed its limit of instructions. */
int count_coroutine(lua_State *L);
int is_exhausted(lua_State *L);
