/* Opens mpmrt in a host's Lua 5.4 state, which must have the standard libraries. */
#ifndef MPMRT_LUA_H
#define MPMRT_LUA_H

#include "mpmrt.h"

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Pushes the module. Each state has one runtime, however often this is called. */
MPMRT_API int luaopen_mpmrt(struct lua_State *L);

/* Opens the module, adds the assertions of mpmrt.spec to luassert, and pushes luassert. */
MPMRT_API int luaopen_mpmrt_spec(struct lua_State *L);

/* The state's runtime, which it owns; NULL before the module is opened. */
MPMRT_API mpmrt_runtime *mpmrt_lua_runtime(struct lua_State *L);

/* The handle of a simulation or other object on the stack, valid while Lua keeps the object alive.
 * Any other value gives a stale handle. */
MPMRT_API mpmrt_handle mpmrt_lua_handle(struct lua_State *L, int index);

/* As luaL_loadfile, for an untrusted scene; see docs/sandbox.md. Keys: out (a folder), max_memory
 * (MB), max_instructions. The limits hold for the whole state from then on. */
MPMRT_API int mpmrt_lua_load_sandboxed(struct lua_State *L, const char *path,
                                       const mpmrt_entry *settings);

#ifdef __cplusplus
}
#endif
#endif
