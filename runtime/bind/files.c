#include "bind/files.h"

#include "io/folder.h"

int make_folders(lua_State *L) {
    errors errors;
    if (make_folders_for(&errors, luaL_checkstring(L, 1))) {
        raise_error(L, "%s", errors.message);
    }
    return 0;
}
