#include "bind/library.h"

#include <string.h>

#include "base/array.h"
#include "base/embedded.h"
#include "base/spelling.h"
#include "bind/command.h"
#include "bind/core/array.h"
#include "bind/core/object.h"
#include "bind/core/results.h"
#include "bind/core/settings.h"
#include "os/os.h"

static int call_anchored(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

/* Wraps a Lua function in a C function, so that errors can cite the caller's line after a tail
 * call, which drops the caller's frame only when it calls a Lua function. */
static int anchored(lua_State *L) {
    lua_pushcclosure(L, call_anchored, 1);
    return 1;
}

static int configure(lua_State *L) {
    return return_nothing(L, mpmrt_configure(runtime_of(L), push_settings(L, 1, NULL)));
}

static int report_of_runtime(lua_State *L,
                             mpmrt_status (*call)(mpmrt_runtime *, const mpmrt_entry **)) {
    const mpmrt_entry *results = NULL;
    return return_results(L, call(runtime_of(L), &results), &results);
}

static int info(lua_State *L) {
    return report_of_runtime(L, mpmrt_info);
}

static int models(lua_State *L) {
    return report_of_runtime(L, mpmrt_models);
}

static int presets(lua_State *L) {
    return report_of_runtime(L, mpmrt_presets);
}

static int define_model(lua_State *L) {
    return return_nothing(L, mpmrt_model_define(runtime_of(L), push_settings(L, 1, NULL)));
}

static int fields(lua_State *L) {
    const object *self = check_object(L);
    const mpmrt_entry *results = NULL;
    return return_results(L, mpmrt_get(runtime_of(L), self->handle, NULL, &results), &results);
}

static int methods(lua_State *L) {
    push_methods(L, luaL_checkstring(L, 1));
    return 1;
}

static int fail(lua_State *L) {
    raise_error(L, "%s", luaL_checkstring(L, 1));
}

static int unknown(lua_State *L) {
    spelling spelling = spelling_begin(luaL_checkstring(L, 2));
    for (lua_Integer i = 1; lua_geti(L, 3, i) == LUA_TSTRING; i++, lua_pop(L, 1)) {
        spelling_offer(&spelling, lua_tostring(L, -1));
    }
    errors errors;
    spelling_explain(&spelling, &errors, luaL_checkstring(L, 1));
    lua_pushstring(L, errors.message);
    return 1;
}

static int lacks_opengl(lua_State *L) {
    lua_pushboolean(L, binding_of(L)->lacks_opengl);
    return 1;
}

static int now(lua_State *L) {
    lua_pushnumber(L, os_seconds());
    return 1;
}

static int stderr_is_terminal(lua_State *L) {
    lua_pushboolean(L, os_is_terminal(stderr));
    return 1;
}

static int restore_locale(lua_State *L) {
    os_restore_locale(*(void **)lua_touserdata(L, 1));
    return 0;
}

static int c_locale(lua_State *L) {
    void **previous = lua_newuserdatauv(L, sizeof *previous, 0);
    if (luaL_newmetatable(L, "mpmrt.locale")) {
        lua_pushcfunction(L, restore_locale);
        lua_setfield(L, -2, "__close");
    }
    lua_setmetatable(L, -2);
    *previous = os_use_c_locale();
    return 1;
}

/* Lua has no call for the state of math.random, which is that function's one upvalue. */
static int random_state(lua_State *L) {
    size_t size = 0;
    const char *given = luaL_optlstring(L, 2, NULL, &size);
    luaL_checktype(L, 1, LUA_TFUNCTION);
    if (!lua_getupvalue(L, 1, 1) || lua_type(L, -1) != LUA_TUSERDATA ||
        (given && size != lua_rawlen(L, -1))) {
        raise_error(L, "the state of this math.random cannot be saved or restored");
    }
    if (given) {
        memcpy(lua_touserdata(L, -1), given, size);
    }
    lua_pushlstring(L, lua_touserdata(L, -1), lua_rawlen(L, -1));
    return 1;
}

static int set_bytes(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    const mpmrt_array *array = to_array(L, 1);
    luaL_argcheck(L, array && size == array->count * array_row_size(array), 1, "of another size");
    if (size > 0) {
        memcpy(array->data, bytes, size);
    }
    lua_settop(L, 1);
    return 1;
}

static int embedded(lua_State *L) {
    lua_newtable(L);
    for (const embedded_file *file = embedded_scripts; file->path; file++) {
        lua_pushstring(L, file->text);
        lua_setfield(L, -2, file->path);
    }
    return 1;
}

void push_core(lua_State *L) {
    static const luaL_Reg functions[] = {{"array", new_array},
                                         {"anchored", anchored},
                                         {"configure", configure},
                                         {"info", info},
                                         {"models", models},
                                         {"presets", presets},
                                         {"define_model", define_model},
                                         {"fields", fields},
                                         {"methods", methods},
                                         {"fail", fail},
                                         {"unknown", unknown},
                                         {"lacks_opengl", lacks_opengl},
                                         {"now", now},
                                         {"stderr_is_terminal", stderr_is_terminal},
                                         {"embedded", embedded},
                                         {"random_state", random_state},
                                         {"set_bytes", set_bytes},
                                         {"c_locale", c_locale},
                                         {"run_command", run_command},
                                         {NULL, NULL}};
    binding_open(L);
    open_arrays(L);
    open_objects(L);
    luaL_newlib(L, functions);
    open_simulations(L);
    open_compute(L);
    open_files(L);
    open_window(L);
    open_sandbox(L);
    lua_pushliteral(L, MPMRT_VERSION);
    lua_setfield(L, -2, "version");
    lua_pushstring(L, os_name);
    lua_setfield(L, -2, "system");
}
