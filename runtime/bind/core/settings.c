#include "bind/core/settings.h"

#include <stdlib.h>
#include <string.h>

#include "bind/core/array.h"
#include "bind/core/object.h"
#include "bind/core/vector.h"

enum { MAX_ENTRIES = 256, MAX_DEPTH = 4 };

typedef struct flattening {
    lua_State *L;
    int anchor; /* the stack index of a list that keeps alive whatever the entries point to */
    mpmrt_entry *entries;
    size_t count;
} flattening;

/* Returns the value's slot in the anchor. */
static lua_Integer pop_to_anchor(flattening *into) {
    lua_Integer slot = (lua_Integer)lua_rawlen(into->L, into->anchor) + 1;
    lua_rawseti(into->L, into->anchor, slot);
    return slot;
}

/* ---- Functions of position ------------------------------------------------------------------- */

typedef struct callback {
    lua_State *L;
    int anchor;
    lua_Integer slot;
    const char *name;
    int dimension, width;
    const double *position;
    double *result;
} callback;

static int call_unprotected(lua_State *L) {
    const callback *call = lua_touserdata(L, 1);
    push_vector(L, call->position, call->dimension);
    lua_call(L, 1, 1);
    if (call->width == 1) {
        if (lua_type(L, 2) != LUA_TNUMBER) {
            raise_error(L, "the %s function must return a number, but gave %s", call->name,
                        luaL_typename(L, 2));
        }
        *call->result = lua_tonumber(L, 2);
        return 0;
    }
    bool valid = lua_istable(L, 2) && luaL_len(L, 2) == call->width;
    for (int i = 0; valid && i < call->width; i++) {
        valid = lua_geti(L, 2, i + 1) == LUA_TNUMBER;
        call->result[i] = lua_tonumber(L, -1);
    }
    if (!valid) {
        raise_error(L, "the %s function must return a %s of %d numbers", call->name,
                    call->width > 3 ? "flat matrix" : "vector", call->width);
    }
    return 0;
}

/* The call is protected, so that no Lua error unwinds through the runtime's C frames. */
static bool call_function(void *user, int dimension, const double *position, int width,
                          double *result) {
    callback *call = user;
    call->dimension = dimension;
    call->width = width;
    call->position = position;
    call->result = result;
    lua_pushcfunction(call->L, call_unprotected);
    lua_pushlightuserdata(call->L, call);
    lua_rawgeti(call->L, call->anchor, call->slot);
    bool succeeded = lua_pcall(call->L, 2, 0, 0) == LUA_OK;
    binding_of(call->L); /* the function may have called the runtime from another coroutine */
    if (!succeeded) {
        defer_error(call->L);
    }
    return succeeded;
}

static mpmrt_value convert_function(flattening *into, int index, const char *name) {
    lua_pushvalue(into->L, index);
    lua_Integer slot = pop_to_anchor(into);
    callback *call = lua_newuserdatauv(into->L, sizeof *call, 0);
    *call = (callback){into->L, into->anchor, slot, name};
    pop_to_anchor(into);
    return (mpmrt_value){MPMRT_KIND_FUNCTION, .function = {call_function, call}};
}

/* ---- Values ---------------------------------------------------------------------------------- */

static mpmrt_value convert_userdata(lua_State *L, int index, const char *name) {
    const mpmrt_array *array = to_array(L, index);
    const object *object = to_object(L, index);
    if (!array && !object) {
        raise_error(L, "%s cannot be a %s", name, luaL_typename(L, index));
    }
    return array ? (mpmrt_value){MPMRT_KIND_ARRAY, .array = *array} : MPMRT_HANDLE(object->handle);
}

/* If the table is a list of names, pushes them as one string with spaces and returns true. */
static bool push_joined_names(lua_State *L, int index) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, index);
    lua_pushliteral(L, "");
    for (lua_Integer i = 1; i <= count; i++) {
        lua_pushstring(L, i > 1 ? " " : "");
        if (lua_rawgeti(L, index, i) != LUA_TSTRING || lua_isnumber(L, -1)) {
            lua_pop(L, 3);
            return false;
        }
        lua_concat(L, 3);
    }
    lua_pop(L, count == 0);
    return count > 0;
}

static mpmrt_value convert(flattening *into, int index, const char *name) {
    lua_State *L = into->L;
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return (mpmrt_value){0};
    case LUA_TBOOLEAN:
        return MPMRT_BOOLEAN(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? MPMRT_INTEGER(lua_tointeger(L, index))
                                       : MPMRT_NUMBER(lua_tonumber(L, index));
    case LUA_TSTRING:
        return MPMRT_TEXT(lua_tostring(L, index));
    case LUA_TFUNCTION:
        return convert_function(into, index, name);
    case LUA_TTABLE: {
        mpmrt_value list =
            push_joined_names(L, index)
                ? MPMRT_TEXT(lua_tostring(L, -1))
                : (mpmrt_value){MPMRT_KIND_ARRAY, .array = *push_array_from_list(L, index, name)};
        pop_to_anchor(into);
        return list;
    }
    default:
        return convert_userdata(L, index, name);
    }
}

/* ---- Tables ---------------------------------------------------------------------------------- */

static bool has_named_keys(lua_State *L, int index) {
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            lua_pop(L, 2);
            return true;
        }
    }
    return false;
}

static void add_table(flattening *into, int index, const char *prefix, const char *first,
                      int depth);

// NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it
static void add_value(flattening *into, int index, const char *key, int depth) {
    lua_State *L = into->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (depth > MAX_DEPTH || into->count == MAX_ENTRIES) {
        raise_error(L, "the settings are too many, or nested too deep, at %s", key);
    }
    if (lua_istable(L, index) && has_named_keys(L, index)) {
        add_table(into, index, key, key, depth + 1);
    } else {
        into->entries[into->count++] = (mpmrt_entry){key, convert(into, index, key)};
    }
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it
static void add_table(flattening *into, int index, const char *prefix, const char *first,
                      int depth) {
    lua_State *L = into->L;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *key = first;
        if (lua_type(L, -2) == LUA_TSTRING) {
            const char *name = lua_tostring(L, -2);
            key = prefix ? lua_pushfstring(L, "%s.%s", prefix, name) : lua_pushstring(L, name);
            pop_to_anchor(into);
        } else if (!first || !lua_isinteger(L, -2) || lua_tointeger(L, -2) != 1) {
            raise_error(L, "%s has a value without a name, at [%s]; write name = value",
                        prefix ? prefix : "the table", luaL_tolstring(L, -2, NULL));
        }
        add_value(into, lua_gettop(L), key, depth);
    }
}

static flattening begin(lua_State *L) {
    lua_newtable(L);
    flattening into = {L, lua_gettop(L)};
    into.entries = lua_newuserdatauv(L, (MAX_ENTRIES + 1) * sizeof(mpmrt_entry), 0);
    pop_to_anchor(&into);
    return into;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const mpmrt_entry *)a)->key, ((const mpmrt_entry *)b)->key);
}

/* Sorts the entries, since a table's order differs from run to run and messages should not. */
static const mpmrt_entry *finish(flattening *into) {
    qsort(into->entries, into->count, sizeof(mpmrt_entry), compare_keys);
    into->entries[into->count] = (mpmrt_entry){0};
    return into->entries;
}

const mpmrt_entry *push_settings(lua_State *L, int index, const char *first) {
    int type = lua_type(L, index);
    flattening into = begin(L);
    if (type == LUA_TTABLE) {
        add_table(&into, index, NULL, first, 0);
    } else if (type == LUA_TSTRING && first) {
        add_value(&into, index, first, 0);
    } else if (type > LUA_TNIL) {
        raise_error(L, "settings come as one table of name = value, and this is a %s",
                    luaL_typename(L, index));
    }
    return finish(&into);
}

const mpmrt_entry *push_assignment(lua_State *L, const char *key, int index) {
    flattening into = begin(L);
    add_value(&into, index, key, 0);
    return finish(&into);
}

mpmrt_value push_converted_value(lua_State *L, int index, const char *name) {
    bool is_given = !lua_isnone(L, index);
    flattening into = begin(L);
    return is_given ? convert(&into, index, name) : (mpmrt_value){0};
}
