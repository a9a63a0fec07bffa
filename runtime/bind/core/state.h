/* The runtime of a Lua state, and how its failures and warnings reach the script. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/error.h"

/* The prefix of the chunk names of the runtime's own Lua modules. */
#define OWN_CHUNK "=mpmrt:"

typedef struct binding {
    mpmrt_runtime *runtime;
    lua_State *caller; /* the coroutine that made the call in progress; warnings cite its line */
    bool lacks_opengl; /* a call has failed for that reason */
    mpmrt_handle polled_window; /* widgets go to this window */
} binding;

/* Makes the state's binding, if it has none. */
void binding_open(lua_State *L);

/* These also record `L` as the caller, so use them afresh for each call into the runtime. */
binding *binding_of(lua_State *L);
static inline mpmrt_runtime *runtime_of(lua_State *L) {
    return binding_of(L)->runtime;
}

/* Gives the userdata on top of the stack a metatable with only __gc. */
void set_finalizer(lua_State *L, lua_CFunction finalize);

/* Whether a frame runs a script's code, not the runtime's. Fills in the frame's source and line. */
bool is_script_frame(lua_State *L, lua_Debug *frame);

/* Raises an error that cites the script's line, skipping the frames of the runtime's own Lua. The
 * format is lua_pushfstring's. */
_Noreturn void raise_error(lua_State *L, const char *format, ...);

/* If a call has failed, raises the runtime's message, or the error of the failed callback. */
void check_status(lua_State *L, mpmrt_status status);

/* Ends a Lua function that has no results, and whose call has returned `status`. */
static inline int return_nothing(lua_State *L, mpmrt_status status) {
    check_status(L, status);
    return 0;
}

/* As check_status, for a helper of base/ that leaves its message in `errors`. */
void check_errors(lua_State *L, mpmrt_status status, const errors *errors);

/* Pops the error of a script's callback, for check_status to raise after the call. */
void defer_error(lua_State *L);
