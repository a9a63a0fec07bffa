/* The module mpmrt once more, linked so that tools/reference.lua sees each parameter table. */
#include <lauxlib.h>

#include "base/params.h"

static lua_State *watcher; /* with a list on top of its stack */

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

/* A fallback that is not plain stands for "left out", or for a default that is computed later. */
static bool has_plain_default(const param *param) {
    bool is_number = param->type == PARAM_NUMBER || param->type == PARAM_INTEGER;
    return !(param->flags & (PARAM_OPTIONAL | PARAM_DIRECTION)) && param->type < PARAM_COLOR &&
           (is_number ? param_allows(param, param->fallback) && param->fallback != INT32_MAX
                      : param->type != PARAM_CHOICE ||
                            (param->fallback >= 0 && param->choices[(int)param->fallback]));
}

static void push_default(lua_State *L, const param *param) {
    if (param->flags & PARAM_REQUIRED) {
        lua_pushliteral(L, "required");
    } else if (!has_plain_default(param)) {
        lua_pushliteral(L, "");
    } else if (param->type == PARAM_CHOICE) {
        lua_pushstring(L, param->choices[(int)param->fallback]);
    } else if (param->type == PARAM_BOOLEAN) {
        lua_pushstring(L, param->fallback != 0 ? "true" : "false");
    } else {
        lua_pushnumber(L, param->fallback);
    }
}

static void note(param_table table) {
    lua_State *L = watcher;
    for (const param *param = table.params; L && param < table.params + table.count; param++) {
        errors expected = {0};
        param_append_expected(&expected, param, 0);
        lua_newtable(L);
        set_text(L, "owner", table.owner);
        set_text(L, "name", param->name);
        set_text(L, "expected", expected.message);
        set_text(L, "meaning", param->type < PARAM_GROUP ? param->meaning : NULL);
        set_text(L, "live", param->flags & PARAM_LIVE ? "yes" : NULL);
        push_default(L, param);
        lua_setfield(L, -2, "default");
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

#define WATCH(name)                                                                                \
    mpmrt_status __real_##name(param_table, errors *, const mpmrt_entry *, int, void *);           \
    mpmrt_status __wrap_##name(param_table table, errors *errors, const mpmrt_entry *settings,     \
                               int dimension, void *object) {                                      \
        note(table);                                                                               \
        return __real_##name(table, errors, settings, dimension, object);                          \
    }
// NOLINTBEGIN(bugprone-reserved-identifier)
WATCH(params_create)
WATCH(params_pick)
// NOLINTEND(bugprone-reserved-identifier)

/* Calls a function, which may fail, and returns the parameters that it has checked. */
static int watch(lua_State *L) {
    watcher = lua_newthread(L);
    lua_newtable(watcher);
    lua_pushvalue(L, 1);
    lua_pcall(L, 0, 0, 0);
    lua_xmove(watcher, L, 1);
    watcher = NULL;
    return 1;
}

MPMRT_API int luaopen_tables(lua_State *L) {
    lua_pushcfunction(L, watch);
    return 1;
}
