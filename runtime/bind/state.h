/* The runtime of a Lua state, and how its failures and warnings reach the script. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/error.h"

/* What the names of the runtime's own Lua chunks begin with. */
#define OWN_CHUNK "=mpmrt:"

typedef struct binding {
    mpmrt_runtime *runtime;
    lua_State *caller; /* the thread of the call in progress */
    bool lacks_opengl;
} binding;

/* Makes the state's binding, if it has none. */
void binding_open(lua_State *L);

/* Call it for each call into the runtime. */
binding *binding_of(lua_State *L);

static inline mpmrt_runtime *runtime_of(lua_State *L) {
    return binding_of(L)->runtime;
}

/* Whether the code is not the runtime's own. It fills in the frame's source and line. */
bool frame_is_scripts(lua_State *L, lua_Debug *frame);

/* Raises an error at the script's line, however deep in the runtime's own Lua this is. The format
 * is lua_pushfstring's. */
_Noreturn void raise_error(lua_State *L, const char *format, ...);

/* Raises the runtime's message, or the error of the script's function that made the call fail. */
void check_status(lua_State *L, mpmrt_status status);

/* Pops an error of a script's function, for check_status to raise once the runtime has returned. */
void defer_error(lua_State *L);

/* Tells the collector of memory that an object holds outside Lua's heap. */
void count_memory(lua_State *L, size_t bytes);
