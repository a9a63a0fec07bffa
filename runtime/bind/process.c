#include "bind/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

/* The strings belong to the list at index 1. */
static char **push_argv(lua_State *L) {
    size_t count = (size_t)luaL_len(L, 1) + 1;
    char **argv = lua_newuserdatauv(L, (count + 1) * sizeof *argv, 0);
    for (size_t i = 0; i <= count; i++, lua_pop(L, 1)) {
        lua_geti(L, 1, (lua_Integer)i);
        argv[i] = (char *)lua_tostring(L, -1);
    }
    return argv;
}

/* Not os.execute, which ignores Ctrl-C while it waits, and whose child outlives a killed parent. */
int start_again(lua_State *L) {
    char **argv = push_argv(L);
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) {
        raise_error(L, "cannot start a process: %s", strerror(errno));
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execv("/proc/self/exe", argv);
        _exit(EXIT_NOT_STARTED);
    }
    lua_pushinteger(L, child);
    return 1;
}

int wait_for(lua_State *L) {
    enum { WAIT, POLL, KILL };
    pid_t child = (pid_t)luaL_checkinteger(L, 1);
    int manner = luaL_checkoption(L, 2, NULL, (const char *[]){"wait", "poll", "kill", NULL});
    int status = 0;
    pid_t ended = 0;
    if (manner == KILL) {
        kill(child, SIGKILL);
    }
    while ((ended = waitpid(child, &status, manner == POLL ? WNOHANG : 0)) < 0) {
        if (errno != EINTR) {
            raise_error(L, "cannot wait for a process: %s", strerror(errno));
        }
        kill(child, SIGKILL); /* Ctrl-C: an unfinished case is of no use */
    }
    if (!ended) {
        lua_pushnil(L);
    } else if (WIFSIGNALED(status)) {
        lua_pushstring(L, strsignal(WTERMSIG(status)));
    } else {
        lua_pushinteger(L, WEXITSTATUS(status));
    }
    return 1;
}

/* The descriptor stays open, so the lock lasts as long as the process. */
int lock_folder(lua_State *L) {
    int folder = open(luaL_checkstring(L, 1), O_RDONLY | O_CLOEXEC);
    lua_pushboolean(L, flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
    return 1;
}

int real_path(lua_State *L) {
    char path[PATH_MAX];
    lua_pushstring(L, realpath(luaL_checkstring(L, 1), path));
    return 1;
}
