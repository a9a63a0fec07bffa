#include "bind/interpreter.h"

#include <lualib.h>
#include <signal.h>
#include <stdlib.h>

#include "bind/library.h"
#include "bind/services.h"
#include "mpmrt_lua.h"
#include "os/os.h"

enum { EXIT_INTERRUPTED = 130, INSTRUCTIONS_BETWEEN_STOPS = 100 };

/* Static, since a signal handler can reach nothing else. */
static struct {
    lua_State *L;
    mpmrt_runtime *volatile runtime;
    volatile sig_atomic_t interrupted; /* by Ctrl-C */
    volatile sig_atomic_t is_holding;  /* Ctrl-C is noted, but does not stop the script yet */
} program;

/* This hook stays set after its error, so that a script which catches errors stops too. */
static void stop_script(lua_State *L, lua_Debug *frame) {
    mpmrt_interrupt(program.runtime);
    if (is_script_frame(L, frame)) {
        luaL_error(L, "interrupted");
    }
}

static void stop_unless_holding(void) {
    if (program.interrupted && !program.is_holding) {
        mpmrt_interrupt(program.runtime);
        lua_sethook(program.L, stop_script, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_STOPS);
    }
}

/* A second Ctrl-C, while the first has not been obeyed, ends the program at once. */
static void on_interrupt(int number) {
    if (program.interrupted) {
        signal(number, SIG_DFL);
        raise(number);
    }
    program.interrupted = true;
    stop_unless_holding();
}

static int hold_interrupt(lua_State *L) {
    program.is_holding = lua_toboolean(L, 1);
    stop_unless_holding();
    return 0;
}

static int was_interrupted(lua_State *L) {
    lua_pushboolean(L, program.interrupted);
    return 1;
}

static int resume(lua_State *L) {
    (void)L;
    if (program.interrupted) {
        lua_sethook(program.L, NULL, 0, 0);
        mpmrt_clear_interrupt(program.runtime);
        program.interrupted = false;
    }
    return 0;
}

static const luaL_Reg services[] = {{"was_interrupted", was_interrupted},
                                    {"resume", resume},
                                    {"hold_interrupt", hold_interrupt},
                                    {"editor", new_editor},
                                    {"start_again", start_again},
                                    {"wait_for", wait_for},
                                    {"pause", pause_briefly},
                                    {"lock_folder", lock_folder},
                                    {"real_path", real_path},
                                    {"path", program_path},
                                    {NULL, NULL}};

static int run_command_line(lua_State *L) {
    char **argv = lua_touserdata(L, 1);
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_mpmrt);
    lua_setfield(L, -2, "mpmrt");
    lua_pushcfunction(L, luaopen_mpmrt_spec);
    lua_setfield(L, -2, "mpmrt.spec");
    luaL_requiref(L, "mpmrt", luaopen_mpmrt, false);
    program.runtime = mpmrt_lua_runtime(L);

    push_own_module(L, "mpmrt.cli");
    lua_newtable(L);
    for (int i = 0; argv[i]; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
    luaL_newlib(L, services);
    lua_call(L, 2, 1);
    return 1;
}

int interpreter_run(char **argv) {
    lua_State *L = program.L = luaL_newstate();
    if (!L) {
        fputs("mpmrt: the host is out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    os_on_interrupt(on_interrupt);
    lua_pushcfunction(L, run_command_line);
    lua_pushlightuserdata(L, argv);
    bool returned = lua_pcall(L, 1, 1, 0) == LUA_OK;
    if (!returned) {
        fprintf(stderr, "mpmrt: %s\n", lua_tostring(L, -1));
    }
    int status = returned ? (int)lua_tointeger(L, -1) : EXIT_FAILURE;
    signal(SIGINT, SIG_DFL);
    lua_sethook(L, NULL, 0, 0);
    lua_close(L);
    return program.interrupted ? EXIT_INTERRUPTED : status;
}
