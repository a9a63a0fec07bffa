/* The runtime's lists of entries as Lua values. */
#pragma once

#include "bind/core/state.h"

/* Pushes a table, nested where the keys have dots. */
void push_results(lua_State *L, const mpmrt_entry *entries);

/* Ends a Lua function whose call has returned `status` and filled in `*entries`. */
int return_results(lua_State *L, mpmrt_status status, const mpmrt_entry *const *entries);

/* Pushes a read-only copy of what mpmrt_get gave for `key`. If that is a group of fields, assigning
 * one of them assigns it in the object at the index `owner`. */
void push_field(lua_State *L, const mpmrt_entry *entries, const char *key, int owner);
