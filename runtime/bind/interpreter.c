#include "bind/interpreter.h"

#include <lualib.h>
#include <signal.h>
#include <stdlib.h>

#include "bind/editor.h"
#include "bind/module.h"
#include "bind/process.h"
#include "mpmrt_lua.h"

enum { EXIT_INTERRUPTED = 130, INSTRUCTIONS_BETWEEN_STOPS = 100 };

struct interpreter {
    lua_State *L;
    mpmrt_runtime *volatile runtime;
    volatile sig_atomic_t interrupted; /* by Ctrl-C */
    volatile sig_atomic_t is_holding;  /* Ctrl-C is noted, but does not stop the script yet */
    int argc;
    char **argv;
};

static interpreter *interpreter_of(lua_State *L) {
    return *(interpreter **)lua_getextraspace(L);
}

interpreter *interpreter_create(void) {
    interpreter *made = calloc(1, sizeof *made);
    lua_State *L = made ? luaL_newstate() : NULL;
    if (!L) {
        free(made);
        return NULL;
    }
    made->L = L;
    *(interpreter **)lua_getextraspace(L) = made;
    return made;
}

void interpreter_destroy(interpreter *interpreter) {
    lua_sethook(interpreter->L, NULL, 0, 0);
    lua_close(interpreter->L);
    free(interpreter);
}

/* This hook stays set after its error, so that a script which catches errors stops too. */
static void stop_script(lua_State *L, lua_Debug *frame) {
    mpmrt_interrupt(interpreter_of(L)->runtime);
    if (is_script_frame(L, frame)) {
        luaL_error(L, "interrupted");
    }
}

static void stop(interpreter *interpreter) {
    mpmrt_interrupt(interpreter->runtime);
    lua_sethook(interpreter->L, stop_script, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_STOPS);
}

bool interpreter_interrupt(interpreter *interpreter) {
    if (interpreter->interrupted) {
        return false;
    }
    interpreter->interrupted = true;
    if (!interpreter->is_holding) {
        stop(interpreter);
    }
    return true;
}

static int hold_interrupt(lua_State *L) {
    interpreter *interpreter = interpreter_of(L);
    interpreter->is_holding = lua_toboolean(L, 1);
    if (interpreter->interrupted && !interpreter->is_holding) {
        stop(interpreter);
    }
    return 0;
}

static int was_interrupted(lua_State *L) {
    lua_pushboolean(L, interpreter_of(L)->interrupted);
    return 1;
}

static int resume(lua_State *L) {
    interpreter *interpreter = interpreter_of(L);
    if (interpreter->interrupted) {
        lua_sethook(interpreter->L, NULL, 0, 0);
        mpmrt_clear_interrupt(interpreter->runtime);
        interpreter->interrupted = false;
    }
    return 0;
}

/* lua/meta/program.lua describes these. */
static const luaL_Reg services[] = {{"was_interrupted", was_interrupted},
                                    {"resume", resume},
                                    {"hold_interrupt", hold_interrupt},
                                    {"editor", new_editor},
                                    {"start_again", start_again},
                                    {"wait_for", wait_for},
                                    {"lock_folder", lock_folder},
                                    {"real_path", real_path},
                                    {NULL, NULL}};

static int run_command_line(lua_State *L) {
    interpreter *interpreter = interpreter_of(L);
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_mpmrt);
    lua_setfield(L, -2, "mpmrt");
    lua_pushcfunction(L, luaopen_mpmrt_spec);
    lua_setfield(L, -2, "mpmrt.spec");
    luaL_requiref(L, "mpmrt", luaopen_mpmrt, false);
    interpreter->runtime = mpmrt_lua_runtime(L);

    push_own_module(L, "mpmrt.cli");
    lua_newtable(L);
    for (int i = 0; i < interpreter->argc; i++) {
        lua_pushstring(L, interpreter->argv[i]);
        lua_rawseti(L, -2, i);
    }
    luaL_newlib(L, services);
    lua_call(L, 2, 1);
    return 1;
}

int interpreter_run(interpreter *interpreter, int argc, char **argv) {
    lua_State *L = interpreter->L;
    interpreter->argc = argc;
    interpreter->argv = argv;
    lua_pushcfunction(L, run_command_line);
    bool returned = lua_pcall(L, 0, 1, 0) == LUA_OK;
    if (!returned) {
        fprintf(stderr, "mpmrt: %s\n", lua_tostring(L, -1));
    }
    if (interpreter->interrupted) {
        return EXIT_INTERRUPTED;
    }
    return returned ? (int)lua_tointeger(L, -1) : EXIT_FAILURE;
}
