#include "bind/sandbox.h"

#include <stddef.h>
#include <string.h>

#include "api/runtime.h"
#include "bind/module.h"
#include "bind/results.h"
#include "bind/settings.h"
#include "mpmrt_lua.h"

static const char BUDGET[] = "mpmrt.budget";
enum { INSTRUCTIONS_BETWEEN_COUNTS = 1000, MEGABYTE = 1000000 };

typedef struct allowance {
    mpmrt_value inputs, out;
    double megabytes, instructions;
} allowance;

static const param params[] = {
    {"inputs", PARAM_VALUE, offsetof(allowance, inputs), 0, ANY, "", "a folder", PARAM_REQUIRED,
     .kinds = KIND(TEXT)},
    {"out", PARAM_VALUE, offsetof(allowance, out), 0, ANY, "", "a folder", PARAM_REQUIRED,
     .kinds = KIND(TEXT)},
    {"max_memory", PARAM_NUMBER, offsetof(allowance, megabytes), 500, RANGE(8, 1e9), "MB", ""},
    {"max_instructions", PARAM_NUMBER, offsetof(allowance, instructions), 1e9, POSITIVE, "", ""},
};

typedef struct budget {
    lua_Alloc allocate;
    void *allocator;
    size_t bytes, most_bytes;
    double instructions, most_instructions;
} budget;

/* ---- Memory ---------------------------------------------------------------------------------- */

static bool has_room(const budget *budget, size_t more) {
    return budget->bytes <= budget->most_bytes && more <= budget->most_bytes - budget->bytes;
}

static void *allocate_within(void *user, void *block, size_t old_size, size_t size) {
    budget *budget = user;
    size_t held = block ? old_size : 0; /* for a new block, Lua passes its kind there */
    if (size > held && !has_room(budget, size - held)) {
        return NULL;
    }
    void *moved = budget->allocate(budget->allocator, block, old_size, size);
    budget->bytes += moved || size == 0 ? size - held : 0;
    return moved;
}

static budget *budget_of(lua_State *L) {
    void *user = NULL;
    return lua_getallocf(L, &user) == allocate_within ? user : NULL;
}

size_t budget_charge(lua_State *L, size_t bytes) {
    budget *budget = budget_of(L);
    if (!budget) {
        return 0;
    }
    if (!has_room(budget, bytes)) {
        lua_gc(L, LUA_GCCOLLECT);
    }
    if (!has_room(budget, bytes)) {
        raise_error(L, "the arrays would exceed the sandbox's %I MB of memory",
                    (lua_Integer)(budget->most_bytes / MEGABYTE));
    }
    budget->bytes += bytes;
    return bytes;
}

void budget_refund(lua_State *L, size_t bytes) {
    budget *budget = budget_of(L);
    if (budget) {
        budget->bytes -= bytes;
    }
}

void budget_close(lua_State *L) {
    const budget *budget = budget_of(L);
    if (budget) {
        lua_setallocf(L, budget->allocate, budget->allocator);
    }
}

/* ---- Instructions ---------------------------------------------------------------------------- */

static _Noreturn void raise_exhausted(lua_State *L, const budget *budget) {
    raise_error(L, "the script has run more than the sandbox's %I instructions",
                (lua_Integer)budget->most_instructions);
}

/* Past the limit each of the script's instructions fails, so that catching the error is no use,
 * while the runtime's own code can still clean up. */
static void count_instructions(lua_State *L, lua_Debug *frame) {
    budget *budget = budget_of(L);
    if (!budget) {
        return;
    }
    budget->instructions += lua_gethookcount(L);
    if (budget->instructions > budget->most_instructions) {
        lua_sethook(L, count_instructions, LUA_MASKCOUNT, 1);
        if (frame_is_scripts(L, frame)) {
            raise_exhausted(L, budget);
        }
    }
}

static int count_coroutine(lua_State *L) {
    budget *budget = budget_of(L);
    budget->instructions += INSTRUCTIONS_BETWEEN_COUNTS;
    if (budget->instructions > budget->most_instructions) {
        raise_exhausted(L, budget);
    }
    return 0;
}

static int is_exhausted(lua_State *L) {
    const budget *budget = budget_of(L);
    lua_pushboolean(L, budget && budget->instructions > budget->most_instructions);
    return 1;
}

/* ---- Entering -------------------------------------------------------------------------------- */

static int confine(lua_State *L) {
    allowance given;
    const mpmrt_entry *settings = push_settings(L, 1, NULL);
    mpmrt_runtime *runtime = runtime_of(L);
    check_status(L, params_create(PARAM_TABLE("sandbox", params), &runtime->host.errors, settings,
                                  0, &given));
    check_status(L, mpmrt_confine(runtime, given.inputs.text, given.out.text));
    budget *budget = budget_of(L);
    if (!budget) {
        budget = lua_newuserdatauv(L, sizeof *budget, 0);
        lua_setfield(L, LUA_REGISTRYINDEX, BUDGET);
        budget->allocate = lua_getallocf(L, &budget->allocator);
        budget->bytes = 1024 * (size_t)lua_gc(L, LUA_GCCOUNT) + (size_t)lua_gc(L, LUA_GCCOUNTB);
        lua_setallocf(L, allocate_within, budget);
    }
    budget->most_bytes = (size_t)(given.megabytes * MEGABYTE);
    budget->most_instructions = given.instructions;
    budget->instructions = 0;
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_COUNTS);
    return 0;
}

static int is_confined(lua_State *L) {
    lua_pushboolean(L, path_sandbox_is_on(&runtime_of(L)->host.path_sandbox));
    return 1;
}

static int refusal_to_read(lua_State *L) {
    errors errors;
    bool is_refused =
        path_sandbox_check_read(&runtime_of(L)->host.path_sandbox, &errors, luaL_checkstring(L, 1));
    lua_pushstring(L, is_refused ? errors.message : NULL);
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

static int load_sandboxed(lua_State *L) {
    const char *path = lua_touserdata(L, 1);
    const mpmrt_entry *settings = lua_touserdata(L, 2);
    luaopen_mpmrt(L);
    push_own_module(L, "mpmrt.sandbox");
    lua_getfield(L, -1, "load_for_host");
    lua_pushstring(L, path);
    push_results(L, settings ? settings : &(mpmrt_entry){0});
    lua_call(L, 2, 1);
    return 1;
}

int mpmrt_lua_load_sandboxed(lua_State *L, const char *path, const mpmrt_entry *settings) {
    lua_pushcfunction(L, load_sandboxed);
    lua_pushlightuserdata(L, (void *)path);
    lua_pushlightuserdata(L, (void *)settings);
    return lua_pcall(L, 2, 1, 0);
}
