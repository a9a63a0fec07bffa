#include "bind/command.h"

#include <errno.h>
#include <string.h>

const char **push_strings(lua_State *L, int list, lua_Integer first) {
    size_t count = (size_t)(luaL_len(L, list) + 1 - first);
    const char **strings = lua_newuserdatauv(L, (count + 1) * sizeof *strings, 0);
    for (size_t i = 0; i <= count; i++, lua_pop(L, 1)) {
        lua_geti(L, list, first + (lua_Integer)i);
        strings[i] = lua_tostring(L, -1);
    }
    return strings;
}

int push_ending(lua_State *L, int64_t child, os_wait_mode mode) {
    os_child_state state;
    if (!os_wait_for_child(child, mode, &state)) {
        raise_error(L, "cannot wait for a process: %s", strerror(errno));
    }
    if (!state.has_ended) {
        lua_pushnil(L);
    } else if (state.signal_name) {
        lua_pushstring(L, state.signal_name);
    } else {
        lua_pushinteger(L, state.exit_status);
    }
    return 1;
}

static FILE *check_file(lua_State *L, int index) {
    return ((luaL_Stream *)luaL_checkudata(L, index, LUA_FILEHANDLE))->f;
}

int run_command(lua_State *L) {
    os_command command = {.folder = luaL_checkstring(L, 3), check_file(L, 4), check_file(L, 5)};
    command.argv = push_strings(L, 1, 1);
    command.environment = push_strings(L, 2, 1);
    int64_t child = os_start(&command);
    if (child < 0 && errno != ENOENT) {
        raise_error(L, "cannot start %s: %s", command.argv[0], strerror(errno));
    }
    return child < 0 ? 0 : push_ending(L, child, OS_WAIT);
}
