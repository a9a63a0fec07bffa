/* The runtime's objects in Lua. Their fields come from mpmrt_get and mpmrt_set, so a new kind of
 * object needs no code here. */
#pragma once

#include "bind/state.h"

typedef struct object {
    mpmrt_handle handle;
    const char *class;
} object;

/* Pushes the table of a class's methods, which Lua code may add to. An entry that is a table
 * is a field, whose value its function `get` gives and, if it has one, `set` takes. */
void push_methods(lua_State *L, const char *class);

void add_methods(lua_State *L, const char *class, const luaL_Reg *methods);

/* Pushes an object, and gives its handle for a call to fill. It keeps the value at `owner` alive,
 * unless that is 0. */
mpmrt_handle *push_object(lua_State *L, const char *class, int owner);

/* Tells the collector of the `bytes` that the object on top of the stack holds on the GPU. */
void count_object_memory(lua_State *L);

/* NULL if the value is not an object. */
object *to_object(lua_State *L, int index);

/* The handle of a method's first argument. */
mpmrt_handle check_self(lua_State *L, const char *class);

/* The method that releases an object now. */
int close_object(lua_State *L);

/* The method that takes it out of its simulation. */
int remove_object(lua_State *L);
