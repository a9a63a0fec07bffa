#include "bind/core/object.h"

#include <string.h>

#include "bind/core/budget.h"
#include "mpmrt_lua.h"

static const char METHODS[] = "mpmrt.methods";

void push_methods(lua_State *L, const char *class) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, METHODS);
    luaL_getsubtable(L, -1, class);
    lua_remove(L, -2);
}

object *to_object(lua_State *L, int index) {
    return luaL_testudata(L, index, OBJECT_METATABLE);
}

mpmrt_handle mpmrt_lua_handle(lua_State *L, int index) {
    const object *found = to_object(L, index);
    return found ? found->handle : (mpmrt_handle){0};
}

mpmrt_handle check_self(lua_State *L, const char *class) {
    const object *self = to_object(L, 1);
    if (!self || strcmp(self->class, class) != 0) {
        raise_error(L, "this is a method of a %s: call it with a colon, and not a dot", class);
    }
    return self->handle;
}

int return_gpu_object(lua_State *L, mpmrt_status status) {
    check_status(L, status);
    lua_getfield(L, -1, "bytes");
    size_t bytes = (size_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    count_memory(L, bytes);
    return 1;
}

mpmrt_handle *push_object(lua_State *L, const char *class, int owner) {
    object *made = lua_newuserdatauv(L, sizeof *made, 1);
    *made = (object){.class = class};
    luaL_setmetatable(L, OBJECT_METATABLE);
    if (owner) {
        lua_pushvalue(L, owner);
        lua_setiuservalue(L, -2, 1);
    }
    return &made->handle;
}

/* Closing or removing an object a second time is harmless. */
static int check_unless_stale(lua_State *L, mpmrt_status status) {
    return return_nothing(L, status == MPMRT_ERROR_HANDLE ? MPMRT_OK : status);
}

int close_object(lua_State *L) {
    return check_unless_stale(L, mpmrt_release(runtime_of(L), check_object(L)->handle));
}

int remove_object(lua_State *L) {
    const object *self = to_object(L, 1);
    mpmrt_handle handle = check_self(L, self ? self->class : "part of a simulation");
    return check_unless_stale(L, mpmrt_remove(runtime_of(L), handle));
}
