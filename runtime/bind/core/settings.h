/* Converts Lua values to the runtime's. Each function pushes an anchor, and its result is valid
 * while that stays on the stack. */
#pragma once

#include "bind/core/state.h"

/* Flattens a table of settings, or nil, to entries with dotted keys. A string in place of the
 * table, or its item at [1], gets the key `first`; with NULL for `first` they are refused. */
const mpmrt_entry *push_settings(lua_State *L, int index, const char *first);

/* The entries for assigning the value at `index` to `key`. */
const mpmrt_entry *push_assignment(lua_State *L, const char *key, int index);

/* `name` is what messages call the value. */
mpmrt_value push_converted_value(lua_State *L, int index, const char *name);
