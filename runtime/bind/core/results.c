#include "bind/core/results.h"

#include <string.h>

#include "bind/core/vector.h"

static void push_value(lua_State *L, const mpmrt_entry *entry, bool read_only) {
    mpmrt_value value = entry->value;
    switch (value.kind) {
    case MPMRT_KIND_BOOLEAN:
        lua_pushboolean(L, value.boolean);
        break;
    case MPMRT_KIND_INTEGER:
        lua_pushinteger(L, value.integer);
        break;
    case MPMRT_KIND_NUMBER:
        lua_pushnumber(L, value.number);
        break;
    case MPMRT_KIND_TEXT:
        lua_pushstring(L, value.text);
        break;
    case MPMRT_KIND_ARRAY:
        push_vector(L, value.array.data, (int)value.array.count);
        if (read_only) {
            freeze_copy(L, entry->key, 0);
        }
        break;
    default:
        lua_pushnil(L);
    }
}

/* A numeric part of a key, such as a collider's id, becomes a Lua number. */
static void push_key(lua_State *L, const char *key, size_t length) {
    if (lua_stringtonumber(L, lua_pushlstring(L, key, length))) {
        lua_remove(L, -2);
    }
}

/* Sets a dotted key in the table on top of the stack. */
static void set_nested(lua_State *L, const char *key, const mpmrt_entry *entry, bool read_only) {
    int top = lua_gettop(L);
    for (const char *dot; (dot = strchr(key, '.')); key = dot + 1) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        push_key(L, key, (size_t)(dot - key));
        lua_pushvalue(L, -1);
        if (lua_rawget(L, -3) != LUA_TTABLE) {
            lua_pop(L, 1);
            lua_newtable(L);
            lua_pushvalue(L, -2);
            lua_pushvalue(L, -2);
            lua_rawset(L, -5);
        }
    }
    push_value(L, entry, read_only);
    lua_setfield(L, -2, key);
    lua_settop(L, top);
}

void push_results(lua_State *L, const mpmrt_entry *entries) {
    lua_newtable(L);
    for (; entries->key; entries++) {
        set_nested(L, entries->key, entries, false);
    }
}

int return_results(lua_State *L, mpmrt_status status, const mpmrt_entry *const *entries) {
    check_status(L, status);
    push_results(L, *entries);
    return 1;
}

void push_field(lua_State *L, const mpmrt_entry *entries, const char *key, int owner) {
    size_t length = strlen(key);
    if (entries->key[length] == '\0') {
        push_value(L, entries, true);
        return;
    }
    lua_newtable(L);
    for (; entries->key; entries++) {
        set_nested(L, entries->key + length + 1, entries, true);
    }
    freeze_copy(L, key, owner);
}
