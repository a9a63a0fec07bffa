#include "bind/core/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "mpmrt_lua.h"

static const char BINDING[] = "mpmrt.binding";

bool is_script_frame(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "Sl", frame);
    return strncmp(frame->source, OWN_CHUNK, strlen(OWN_CHUNK)) != 0;
}

static bool find_script_frame(lua_State *L, lua_Debug *frame) {
    for (int level = 1; lua_getstack(L, level, frame); level++) {
        if (is_script_frame(L, frame) && frame->currentline > 0) {
            return true;
        }
    }
    return false;
}

static void print_warning(void *user, const char *warning) {
    lua_Debug frame;
    if (find_script_frame(((binding *)user)->caller, &frame)) {
        fprintf(stderr, "%s:%d: ", frame.short_src, frame.currentline);
    }
    fprintf(stderr, "warning: %s\n", warning);
}

static int close_binding(lua_State *L) {
    binding *binding = lua_touserdata(L, 1);
    binding->caller = L;
    mpmrt_runtime_destroy(binding->runtime);
    binding->runtime = NULL;
    return 0;
}

static binding *find_binding(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, BINDING);
    binding *binding = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return binding;
}

void set_finalizer(lua_State *L, lua_CFunction finalize) {
    lua_newtable(L);
    lua_pushcfunction(L, finalize);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
}

void binding_open(lua_State *L) {
    if (find_binding(L)) {
        return;
    }
    binding *binding = lua_newuserdatauv(L, sizeof *binding, 1);
    *binding = (struct binding){0};
    set_finalizer(L, close_binding);
    binding->runtime = mpmrt_runtime_create();
    if (!binding->runtime) {
        raise_error(L, "the host is out of memory");
    }
    mpmrt_set_log(binding->runtime, print_warning, binding);
    lua_setfield(L, LUA_REGISTRYINDEX, BINDING);
}

binding *binding_of(lua_State *L) {
    binding *binding = find_binding(L);
    binding->caller = L;
    return binding;
}

mpmrt_runtime *mpmrt_lua_runtime(lua_State *L) {
    binding *binding = find_binding(L);
    return binding ? binding->runtime : NULL;
}

void raise_error(lua_State *L, const char *format, ...) {
    lua_Debug frame;
    luaL_checkstack(L, 4, NULL);
    if (find_script_frame(L, &frame)) {
        lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
    } else {
        lua_pushliteral(L, "");
    }
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    lua_error(L);
    __builtin_unreachable();
}

void check_errors(lua_State *L, mpmrt_status status, const errors *errors) {
    if (status) {
        raise_error(L, "%s", errors->message);
    }
}

void defer_error(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, BINDING);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    lua_pop(L, 1);
}

void check_status(lua_State *L, mpmrt_status status) {
    if (status == MPMRT_OK) {
        return;
    }
    binding *binding = binding_of(L);
    binding->lacks_opengl |= status == MPMRT_ERROR_NO_OPENGL;
    lua_getfield(L, LUA_REGISTRYINDEX, BINDING);
    if (lua_getiuservalue(L, -1, 1) != LUA_TNIL) {
        lua_pushnil(L);
        defer_error(L);
        lua_error(L);
    }
    raise_error(L, "%s", mpmrt_message(binding->runtime));
}
