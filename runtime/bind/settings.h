/* Lua values as the runtime's. What these give lasts as long as the value that they push. */
#pragma once

#include "bind/state.h"

/* Flattens a table of settings, or nil, to entries with dotted keys. A value without a key is given
 * the key `first`, or refused if that is NULL. */
const mpmrt_entry *push_settings(lua_State *L, int index, const char *first);

/* The entries for assigning the value at `index` to `key`. */
const mpmrt_entry *push_assignment(lua_State *L, const char *key, int index);

mpmrt_value push_converted_value(lua_State *L, int index, const char *name);
