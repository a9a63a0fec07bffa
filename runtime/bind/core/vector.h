/* The vectors of lua/mpmrt/vector.lua. */
#pragma once

#include "bind/core/state.h"

/* Pops the module mpmrt.vector, and keeps what the functions below need of it. */
void open_vectors(lua_State *L);

/* Turns the list on top of the stack into a vector. */
void make_vector(lua_State *L);

/* Replaces the vector or table on top of the stack with a read-only proxy, which messages call
 * `name`. Unless `owner` is 0, the proxy forwards assignments to the object at that index. */
void freeze_copy(lua_State *L, const char *name, int owner);

void push_vector(lua_State *L, const double *components, int size);
