/* Files and folders, for the runtime's own Lua modules. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "bind/core/results.h"
#include "bind/library.h"
#include "os/os.h"

static int make_folders(lua_State *L) {
    return return_nothing(L, mpmrt_make_folders(runtime_of(L), luaL_checkstring(L, 1)));
}

static int exists(lua_State *L) {
    lua_pushboolean(L, os_path_info(luaL_checkstring(L, 1)).kind != OS_MISSING);
    return 1;
}

static void append_name(void *L, const char *name) {
    lua_pushstring(L, name);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int list_folder(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    lua_newtable(L);
    os_list_folder(path, append_name, L);
    return 1;
}

static int write_file(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    return return_nothing(L, mpmrt_write_file(runtime_of(L), luaL_checkstring(L, 1), bytes, size));
}

static int remove_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    check_status(L, mpmrt_check_writable(runtime_of(L), path));
    if (!os_remove_file(path) && errno != ENOENT) {
        raise_error(L, "cannot remove %s: %s", path, strerror(errno));
    }
    return 0;
}

static int remove_folder(lua_State *L) {
    lua_pushboolean(L, os_remove_folder(luaL_checkstring(L, 1)));
    return 1;
}

static int rename_file(lua_State *L) {
    const char *from = luaL_checkstring(L, 1);
    return luaL_fileresult(L, os_replace_file(from, luaL_checkstring(L, 2)), from);
}

static int close_file(lua_State *L) {
    const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    return luaL_fileresult(L, fclose(stream->f) == 0, NULL);
}

/* Lua's own io.open would read the path in the host's code page on Windows. */
static int open_file(lua_State *L) {
    static const char *const modes[] = {
        [OS_READ] = "read", [OS_WRITE] = "write", [OS_APPEND] = "append", NULL};
    const char *path = luaL_checkstring(L, 1);
    os_open_mode mode = (os_open_mode)luaL_checkoption(L, 2, "read", modes);
    luaL_Stream *stream = lua_newuserdatauv(L, sizeof *stream, 0);
    *stream = (luaL_Stream){0};
    luaL_setmetatable(L, LUA_FILEHANDLE);
    stream->f = os_open(path, mode);
    stream->closef = stream->f ? close_file : NULL;
    return stream->f ? 1 : luaL_fileresult(L, false, path);
}

static int make_temporary(lua_State *L) {
    char path[OS_PATH_SIZE];
    if (!os_make_temporary(path)) {
        raise_error(L, "cannot make a temporary file: %s", strerror(errno));
    }
    lua_pushstring(L, path);
    return 1;
}

/* The sandbox guards core.remove_file, and a temporary file lies outside it. */
static int discard_file(lua_State *L) {
    os_remove_file(luaL_checkstring(L, 1));
    return 0;
}

static int push_digest(lua_State *L, uint64_t digest) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, digest);
    lua_pushstring(L, digits);
    return 1;
}

static int digest(lua_State *L) {
    size_t size = 0;
    const char *text = luaL_checklstring(L, 1, &size);
    return push_digest(L, XXH3_64bits(text, size));
}

/* Only a regular file is read, since reading a pipe would wait, or consume its contents. */
static int digest_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    lua_Integer left = luaL_optinteger(L, 2, LUA_MAXINTEGER);
    os_file_info info = os_path_info(path);
    FILE *file = info.kind == OS_REGULAR ? os_open(path, OS_READ) : NULL;
    if (!file) {
        lua_pushnil(L);
        return 1;
    }
    char block[1 << 16];
    uint64_t sum = info.size;
    for (size_t size; left > 0 && (size = fread(block, 1, sizeof block, file)) > 0;) {
        sum = XXH3_64bits_withSeed(block, size, sum);
        left -= (lua_Integer)size;
    }
    fclose(file);
    return push_digest(L, sum);
}

static int flush(lua_State *L) {
    return return_nothing(L, mpmrt_flush(runtime_of(L)));
}

static int checkpoint_info(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    const mpmrt_entry *results = NULL;
    return return_results(L, mpmrt_checkpoint_info(runtime_of(L), path, &results), &results);
}

void open_files(lua_State *L) {
    static const luaL_Reg functions[] = {{"make_folders_for", make_folders},
                                         {"exists", exists},
                                         {"list_folder", list_folder},
                                         {"write_file", write_file},
                                         {"remove_file", remove_file},
                                         {"digest", digest},
                                         {"digest_file", digest_file},
                                         {"flush", flush},
                                         {"checkpoint_info", checkpoint_info},
                                         {"remove_folder", remove_folder},
                                         {"rename", rename_file},
                                         {"open", open_file},
                                         {"make_temporary", make_temporary},
                                         {"discard", discard_file},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
