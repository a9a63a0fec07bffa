/* Packed arrays as Lua objects. */
#pragma once

#include "bind/core/state.h"

void open_arrays(lua_State *L);

/* mpm.array(type, count or list) */
int new_array(lua_State *L);

/* Pushes an array with no rows, for a call to fill. Afterwards call count_array_memory. */
mpmrt_array *push_array(lua_State *L);
void count_array_memory(lua_State *L, mpmrt_array *array);

/* NULL if the value is not an array. */
mpmrt_array *to_array(lua_State *L, int index);

/* Pushes an array of doubles with the numbers, or the rows of numbers, of the list at `index`. */
mpmrt_array *push_array_from_list(lua_State *L, int index, const char *name);
