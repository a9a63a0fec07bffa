/* What only the program gives to mpmrt.cli. lua/meta/program.lua describes these functions. */
#pragma once

#include "bind/core/state.h"

int new_editor(lua_State *L);
int start_again(lua_State *L);
int wait_for(lua_State *L);
int pause_briefly(lua_State *L);
int lock_folder(lua_State *L);
int real_path(lua_State *L);
int program_path(lua_State *L);
