/* The vectors of lua/mpmrt/vector.lua. */
#pragma once

#include "bind/state.h"

/* Pops that module, and keeps it for the functions below. */
void open_vectors(lua_State *L);

/* Turns the list on top of the stack into a vector. */
void make_vector(lua_State *L);

/* Replaces the vector or table on top of the stack with a read-only one, which messages call
 * `name`. Unless `owner` is 0, assignments go to the object at that index. */
void freeze_copy(lua_State *L, const char *name, int owner);

void push_vector(lua_State *L, const double *components, int size);
