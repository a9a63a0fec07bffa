/* What mpmrt sweep needs of the system. */
#include <errno.h>
#include <string.h>
#include <threads.h>

#include "bind/services.h"
#include "os/os.h"

/* The strings belong to the list at index 1, which counts from 0. */
static char **push_argv(lua_State *L) {
    size_t count = (size_t)luaL_len(L, 1) + 1;
    char **argv = lua_newuserdatauv(L, (count + 1) * sizeof *argv, 0);
    for (size_t i = 0; i <= count; i++, lua_pop(L, 1)) {
        lua_geti(L, 1, (lua_Integer)i);
        argv[i] = (char *)lua_tostring(L, -1);
    }
    return argv;
}

/* os.execute would ignore Ctrl-C while it waits, and its child would outlive a killed parent. */
int start_again(lua_State *L) {
    const luaL_Stream *output = luaL_testudata(L, 2, LUA_FILEHANDLE);
    int64_t child = os_start_self(push_argv(L), output ? output->f : NULL);
    if (child < 0) {
        raise_error(L, "cannot start a process: %s", strerror(errno));
    }
    lua_pushinteger(L, child);
    return 1;
}

int wait_for(lua_State *L) {
    static const char *const modes[] = {[OS_POLL] = "poll", [OS_KILL] = "kill", NULL};
    int64_t child = luaL_checkinteger(L, 1);
    os_child_state state;
    if (!os_wait_for_child(child, (os_wait_mode)luaL_checkoption(L, 2, NULL, modes), &state)) {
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

int pause_briefly(lua_State *L) {
    (void)L;
    thrd_sleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    return 0;
}

int lock_folder(lua_State *L) {
    lua_pushboolean(L, os_lock_folder(luaL_checkstring(L, 1)));
    return 1;
}

int real_path(lua_State *L) {
    char path[OS_PATH_SIZE];
    lua_pushstring(L, os_real_path(luaL_checkstring(L, 1), path) ? path : NULL);
    return 1;
}
