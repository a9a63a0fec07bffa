/* Line editing and history for mpmrt -i. Only the program links this file and libedit. */
#pragma once

#include "bind/core/state.h"

/* program.editor(history_path): a function that reads a line, or nil without a terminal. */
int new_editor(lua_State *L);
