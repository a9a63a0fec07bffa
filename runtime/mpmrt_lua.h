/* Opens mpmrt in a host's Lua 5.4 state. */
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

#ifdef __cplusplus
}
#endif
#endif
