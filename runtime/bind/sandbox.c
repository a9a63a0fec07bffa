/* What lua/mpmrt/sandbox.lua needs of C: limits on files, memory and instructions. */
#include "base/params.h"
#include "bind/core/budget.h"
#include "bind/core/settings.h"
#include "bind/library.h"

typedef struct limits {
    mpmrt_value inputs, out;
    double megabytes, instructions;
} limits;

static const param params[] = {
    {"inputs", PARAM_VALUE, offsetof(limits, inputs), 0, ANY, "", "a folder", PARAM_REQUIRED,
     .kinds = KIND(TEXT)},
    {"out", PARAM_VALUE, offsetof(limits, out), 0, ANY, "", "a folder", PARAM_REQUIRED,
     .kinds = KIND(TEXT)},
    {"max_memory", PARAM_NUMBER, offsetof(limits, megabytes), 500, RANGE(8, 1e9), "MB", ""},
    {"max_instructions", PARAM_NUMBER, offsetof(limits, instructions), 1e9, POSITIVE, "", ""},
};

static int confine(lua_State *L) {
    limits given;
    errors errors;
    const mpmrt_entry *settings = push_settings(L, 1, NULL);
    check_errors(L, params_create(PARAM_TABLE("sandbox", params), &errors, settings, 0, &given),
                 &errors);
    check_status(L, mpmrt_confine(runtime_of(L), given.inputs.text, given.out.text));
    budget_set(L, given.megabytes, given.instructions);
    return 0;
}

static int is_confined(lua_State *L) {
    lua_pushboolean(L, mpmrt_is_confined(runtime_of(L)));
    return 1;
}

static int refusal_to_read(lua_State *L) {
    mpmrt_runtime *runtime = runtime_of(L);
    bool is_refused = mpmrt_check_readable(runtime, luaL_checkstring(L, 1));
    lua_pushstring(L, is_refused ? mpmrt_message(runtime) : NULL);
    return 1;
}

void open_sandbox(lua_State *L) {
    static const luaL_Reg functions[] = {{"confine", confine},
                                         {"is_confined", is_confined},
                                         {"refusal_to_read", refusal_to_read},
                                         {"count_coroutine", count_coroutine},
                                         {"is_exhausted", is_exhausted},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
