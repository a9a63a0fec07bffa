/* The line editor of mpmrt -i. */
#include "os/editor.h"

#include "bind/services.h"
#include "os/os.h"

static int close_editor(lua_State *L) {
    os_editor_close(*(os_editor **)lua_touserdata(L, 1));
    return 0;
}

/* Gives nil after Ctrl-D or Ctrl-C. The upvalues are the editor, and the path of its history. */
static int read_line(lua_State *L) {
    os_editor **editor = lua_touserdata(L, lua_upvalueindex(1));
    if (!lua_pushstring(L, os_editor_read(*editor, luaL_checkstring(L, 1)))) {
        fputc('\n', stderr);
    }
    return 1;
}

/* Gives a function that reads a line, or nil without a terminal. */
int new_editor(lua_State *L) {
    const char *history_path = luaL_optstring(L, 1, NULL);
    if (!os_is_terminal(stdin)) {
        return 0;
    }
    lua_settop(L, 1);
    os_editor **editor = lua_newuserdatauv(L, sizeof(os_editor *), 0);
    *editor = os_editor_open(history_path);
    if (!*editor) {
        raise_error(L, "the host is out of memory");
    }
    set_finalizer(L, close_editor);
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, read_line, 2);
    return 1;
}
