/* What mpmrt sweep needs of the system. */
#include <errno.h>
#include <string.h>

#include "bind/command.h"
#include "bind/services.h"
#include "os/os.h"

/* os.execute would ignore Ctrl-C while it waits, and its child would outlive a killed parent. */
int start_again(lua_State *L) {
    const luaL_Stream *output = luaL_testudata(L, 2, LUA_FILEHANDLE);
    int64_t child = os_start_self(push_strings(L, 1, 0), output ? output->f : NULL);
    if (child < 0) {
        raise_error(L, "cannot start a process: %s", strerror(errno));
    }
    lua_pushinteger(L, child);
    return 1;
}

int wait_for(lua_State *L) {
    static const char *const modes[] = {[OS_POLL] = "poll", [OS_KILL] = "kill", NULL};
    int64_t child = luaL_checkinteger(L, 1);
    return push_ending(L, child, (os_wait_mode)luaL_checkoption(L, 2, NULL, modes));
}

int pause_briefly(lua_State *L) {
    (void)L;
    os_sleep(0.005);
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

int program_path(lua_State *L) {
    char path[OS_PATH_SIZE];
    lua_pushstring(L, os_program_path(path) ? path : NULL);
    return 1;
}
