/* The runtime's objects in Lua: a handle, and the name of a class with a table of methods. */
#pragma once

#include "bind/core/state.h"

#define OBJECT_METATABLE "mpmrt.object"

typedef struct object {
    mpmrt_handle handle;
    const char *class;
} object;

/* Makes the metatable, which is in bind/core/metamethods.c. */
void open_objects(lua_State *L);

/* Pushes the table of a class's methods, which Lua code may add to. An entry that is a table
 * is a property, with a function `get` and perhaps a function `set`. */
void push_methods(lua_State *L, const char *class);

/* Pushes an object, and returns its handle for a call to fill. Unless `owner` is 0, the object
 * keeps the value at that index alive. */
mpmrt_handle *push_object(lua_State *L, const char *class, int owner);

/* Ends a Lua function whose call has made the object on top of the stack, and tells the collector
 * of the `bytes` that the object holds on the GPU. */
int return_gpu_object(lua_State *L, mpmrt_status status);

/* NULL if the value is not an object. */
object *to_object(lua_State *L, int index);

/* A function's first argument, which must be an object. */
static inline const object *check_object(lua_State *L) {
    return luaL_checkudata(L, 1, OBJECT_METATABLE);
}

/* The handle of a method's first argument. */
mpmrt_handle check_self(lua_State *L, const char *class);

/* The methods that release an object at once, and that take it out of its simulation. */
int close_object(lua_State *L);
int remove_object(lua_State *L);
