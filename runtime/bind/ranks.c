/* The Lua module through which the ranks of a sweep talk. lua/meta/program.lua describes it. An
 * MPI error ends the whole job, as it does by default. */
#include <lauxlib.h>
#include <mpi.h>
#include <threads.h>

#include "mpmrt.h"

static const struct timespec PAUSE = {.tv_nsec = 5000000};

static int send_text(lua_State *L) {
    size_t size = 0;
    int rank = (int)luaL_checkinteger(L, 1);
    const char *text = luaL_checklstring(L, 2, &size);
    MPI_Send(text, (int)size, MPI_BYTE, rank, 0, MPI_COMM_WORLD);
    return 0;
}

/* Polls and sleeps, since a blocking MPI_Recv would keep a core busy. */
static int receive_text(lua_State *L) {
    MPI_Status status;
    int has_message = 0;
    int size = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_message, &status);
    if (!has_message) {
        thrd_sleep(&PAUSE, NULL);
        return 0;
    }
    MPI_Get_count(&status, MPI_BYTE, &size);
    char *text = lua_newuserdatauv(L, (size_t)size, 0);
    MPI_Recv(text, size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    lua_pushlstring(L, text, (size_t)size);
    lua_pushinteger(L, status.MPI_SOURCE);
    return 2;
}

static int finish(lua_State *L) {
    (void)L;
    MPI_Finalize();
    return 0;
}

static void set_integer(lua_State *L, const char *key, int (*ask)(MPI_Comm, int *), MPI_Comm of) {
    int value = 0;
    ask(of, &value);
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

MPMRT_API int luaopen_mpmrt_ranks(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"send", send_text}, {"receive", receive_text}, {"finish", finish}, {NULL, NULL}};
    MPI_Comm machine;
    MPI_Init(NULL, NULL);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    luaL_newlib(L, functions);
    set_integer(L, "rank", MPI_Comm_rank, MPI_COMM_WORLD);
    set_integer(L, "count", MPI_Comm_size, MPI_COMM_WORLD);
    set_integer(L, "local_rank", MPI_Comm_rank, machine);
    MPI_Comm_free(&machine);
    return 1;
}
