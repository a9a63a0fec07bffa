/* The one metatable of all objects. Fields go through mpmrt_get and mpmrt_set, so a new kind of
 * object needs no code here. */
#include "base/spelling.h"
#include "bind/core/object.h"
#include "bind/core/results.h"
#include "bind/core/settings.h"
#include "mpmrt_lua.h"

/* Suggests the nearest field or method. The class's table of methods is on top of the stack. */
static _Noreturn void explain_unknown(lua_State *L, const object *self, const char *key) {
    const char *what = lua_pushfstring(L, "%s field or method", self->class);
    const mpmrt_entry *entries = NULL;
    check_status(L, mpmrt_get(runtime_of(L), self->handle, NULL, &entries));
    spelling spelling = spelling_begin(key);
    for (; entries->key; entries++) {
        bool is_method_too = lua_getfield(L, -2, entries->key) != LUA_TNIL;
        lua_pop(L, 1);
        if (!is_method_too) {
            spelling_offer(&spelling, entries->key);
        }
    }
    for (lua_pushnil(L); lua_next(L, -3); lua_pop(L, 1)) {
        spelling_offer(&spelling, lua_tostring(L, -2));
    }
    errors errors;
    spelling_explain(&spelling, &errors, what);
    raise_error(L, "%s", errors.message);
}

static const char *check_key(lua_State *L, const object *self) {
    if (lua_type(L, 2) != LUA_TSTRING) {
        raise_error(L, "the fields of a %s have names, and this is a %s", self->class,
                    luaL_typename(L, 2));
    }
    return lua_tostring(L, 2);
}

static int get_field(lua_State *L) {
    const object *self = check_object(L);
    const char *key = check_key(L, self);
    push_methods(L, self->class);
    int type = lua_getfield(L, -1, key);
    if (type == LUA_TTABLE) {
        lua_getfield(L, -1, "get");
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
    }
    if (type != LUA_TNIL) {
        return 1;
    }
    lua_pop(L, 1);
    const mpmrt_entry *entries = NULL;
    mpmrt_status status = mpmrt_get(runtime_of(L), self->handle, key, &entries);
    if (status == MPMRT_ERROR_ARGUMENT) {
        explain_unknown(L, self, key);
    }
    check_status(L, status);
    push_field(L, entries, key, 1);
    return 1;
}

static int set_field(lua_State *L) {
    const object *self = check_object(L);
    push_methods(L, self->class);
    if (lua_getfield(L, -1, check_key(L, self)) == LUA_TTABLE &&
        lua_getfield(L, -1, "set") == LUA_TFUNCTION) {
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 3);
        lua_call(L, 2, 0);
        return 0;
    }
    const mpmrt_entry *settings = push_assignment(L, check_key(L, self), 3);
    return return_nothing(L, mpmrt_set(runtime_of(L), self->handle, settings));
}

static int collect(lua_State *L) {
    mpmrt_release(mpmrt_lua_runtime(L), check_object(L)->handle);
    return 0;
}

static int length(lua_State *L) {
    lua_getfield(L, 1, "count");
    return 1;
}

/* The upvalue names a shape operator, whose Lua function refuses operands that are not shapes. */
static int operate(lua_State *L) {
    push_methods(L, "shape operators");
    lua_getfield(L, -1, lua_tostring(L, lua_upvalueindex(1)));
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);
    return 1;
}

static int describe(lua_State *L) {
    const object *self = check_object(L);
    lua_pushfstring(L, "%s: %p", self->class, (const void *)self);
    return 1;
}

void open_objects(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", get_field},
                                           {"__newindex", set_field},
                                           {"__close", close_object},
                                           {"__gc", collect},
                                           {"__tostring", describe},
                                           {"__len", length},
                                           {NULL, NULL}};
    static const char *const operators[][2] = {
        {"__add", "union"}, {"__sub", "difference"}, {"__mul", "intersection"}};
    luaL_newmetatable(L, OBJECT_METATABLE);
    luaL_setfuncs(L, metamethods, 0);
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        lua_pushstring(L, operators[i][1]);
        lua_pushcclosure(L, operate, 1);
        lua_setfield(L, -2, operators[i][0]);
    }
    lua_pop(L, 1);
}
