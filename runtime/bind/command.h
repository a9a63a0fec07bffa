/* Runs other programs, such as gnuplot, with no shell in between. */
#pragma once

#include "bind/core/state.h"
#include "os/os.h"

/* The strings of a list, from its index `first`, with NULL after them. They belong to the list. */
const char **push_strings(lua_State *L, int list, lua_Integer first);

/* Pushes a child's exit status, its signal's description, or nil while it runs. */
int push_ending(lua_State *L, int64_t child, os_wait_mode mode);

/* core.run_command, which lua/meta/core.lua describes. */
int run_command(lua_State *L);
