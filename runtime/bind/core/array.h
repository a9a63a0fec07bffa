/* Packed arrays as Lua objects. */
#pragma once

#include "bind/core/state.h"

void open_arrays(lua_State *L);

/* mpm.array(type, count or list) */
int new_array(lua_State *L);

/* Pushes an array with no rows, for a call to fill. return_array then checks that call's status,
 * accounts for the rows' memory, and ends the Lua function. */
mpmrt_array *push_array(lua_State *L);
int return_array(lua_State *L, mpmrt_status status, mpmrt_array *array);

/* Pushes an integer or a float, as suits the type. */
void push_scalar(lua_State *L, mpmrt_scalar scalar, double value);

/* NULL if the value is not an array. */
mpmrt_array *to_array(lua_State *L, int index);

/* Pushes an array of doubles with the numbers, or the rows of numbers, of the list at `index`. */
mpmrt_array *push_array_from_list(lua_State *L, int index, const char *name);
