/* The runtime's lists of entries as Lua values. */
#pragma once

#include "bind/state.h"

/* Pushes a table, nested where the keys have dots. */
void push_results(lua_State *L, const mpmrt_entry *entries);

/* Pushes what mpmrt_get gave for `key`. It is a copy, so only the fields of a group can be
 * assigned, which goes to the object at the index `owner`. */
void push_field(lua_State *L, const mpmrt_entry *entries, const char *key, int owner);
