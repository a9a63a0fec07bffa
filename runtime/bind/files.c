#include "bind/files.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "api/runtime.h"
#include "bind/array.h"
#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"
#include "io/output.h"

static const char SIMULATION[] = "simulation", SURFACE[] = "surface";

static const char *check_output(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    check_status(L, runtime_check_output(runtime_of(L), path));
    return path;
}

static int make_folders(lua_State *L) {
    errors errors;
    if (make_folders_for(&errors, check_output(L))) {
        raise_error(L, "%s", errors.message);
    }
    return 0;
}

/* Without opening it, which for a pipe would wait. */
static int exists(lua_State *L) {
    lua_pushboolean(L, access(luaL_checkstring(L, 1), F_OK) == 0 || errno != ENOENT);
    return 1;
}

static int list_folder(lua_State *L) {
    DIR *folder = opendir(luaL_checkstring(L, 1));
    lua_newtable(L);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        lua_pushstring(L, entry->d_name);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    if (folder) {
        closedir(folder);
    }
    return 1;
}

static mpmrt_status write_string(FILE *file, errors *errors, const void *contents) {
    (void)errors;
    const mpmrt_array *bytes = contents;
    fwrite(bytes->data, 1, bytes->count, file);
    return MPMRT_OK;
}

static int write_file(lua_State *L) {
    errors errors;
    mpmrt_array bytes = {0};
    bytes.data = (void *)luaL_checklstring(L, 2, &bytes.count);
    if (output_write(&errors, check_output(L), false, write_string, &bytes)) {
        raise_error(L, "%s", errors.message);
    }
    return 0;
}

static int remove_file(lua_State *L) {
    const char *path = check_output(L);
    if (unlink(path) != 0 && errno != ENOENT) {
        raise_error(L, "cannot remove %s: %s", path, strerror(errno));
    }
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

/* Only of a regular file: reading a pipe would wait, or take what it holds. */
static int digest_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    lua_Integer left = luaL_optinteger(L, 2, LUA_MAXINTEGER);
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) {
        lua_pushnil(L);
        return 1;
    }
    char block[1 << 16];
    uint64_t sum = (uint64_t)facts.st_size;
    for (size_t size; left > 0 && (size = fread(block, 1, sizeof block, file)) > 0;) {
        sum = XXH3_64bits_withSeed(block, size, sum);
        left -= (lua_Integer)size;
    }
    fclose(file);
    return push_digest(L, sum);
}

static int flush(lua_State *L) {
    check_status(L, mpmrt_flush(runtime_of(L)));
    return 0;
}

static int save(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *path = luaL_checkstring(L, 2);
    check_status(L, mpmrt_save(runtime_of(L), self, path, push_settings(L, 3, NULL)));
    return 0;
}

static int checkpoint_info(lua_State *L) {
    const mpmrt_entry *results = NULL;
    check_status(L, mpmrt_checkpoint_info(runtime_of(L), luaL_checkstring(L, 1), &results));
    push_results(L, results);
    return 1;
}

/* Of the class that is its upvalue. */
static mpmrt_handle check_own(lua_State *L) {
    return check_self(L, lua_tostring(L, lua_upvalueindex(1)));
}

static int export(lua_State *L) {
    mpmrt_handle self = check_own(L);
    const char *path = luaL_checkstring(L, 2);
    check_status(L, mpmrt_export(runtime_of(L), self, path, push_settings(L, 3, NULL)));
    return 0;
}

static int new_surface(lua_State *L) {
    mpmrt_handle self = check_own(L);
    const mpmrt_entry *settings = push_settings(L, 2, NULL);
    mpmrt_handle *made = push_object(L, SURFACE, 0);
    check_status(L, mpmrt_surface_create(runtime_of(L), self, settings, made));
    count_object_memory(L);
    return 1;
}

static int read_surface(lua_State *L) {
    mpmrt_handle self = check_own(L);
    const char *part = luaL_checkstring(L, 2);
    mpmrt_array *rows = push_array(L);
    check_status(L, mpmrt_surface_read(runtime_of(L), self, part, rows));
    count_array_memory(L, rows);
    return 1;
}

static void add_own_methods(lua_State *L, const char *class, const luaL_Reg *methods) {
    push_methods(L, class);
    lua_pushstring(L, class);
    luaL_setfuncs(L, methods, 1);
    lua_pop(L, 1);
}

void open_files(lua_State *L) {
    static const luaL_Reg functions[] = {{"make_folders_for", make_folders},
                                         {"exists", exists},
                                         {"list_folder", list_folder},
                                         {"write_file", write_file},
                                         {"flush", flush},
                                         {"save", save},
                                         {"checkpoint_info", checkpoint_info},
                                         {"remove_file", remove_file},
                                         {"digest", digest},
                                         {"digest_file", digest_file},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    add_own_methods(L, SIMULATION,
                    (luaL_Reg[]){{"export", export}, {"surface", new_surface}, {NULL, NULL}});
    add_own_methods(L, "air", (luaL_Reg[]){{"export", export}, {NULL, NULL}});
    add_own_methods(L, "net", (luaL_Reg[]){{"export", export}, {NULL, NULL}});
    add_own_methods(L, "collider", (luaL_Reg[]){{"surface", new_surface}, {NULL, NULL}});
    add_own_methods(
        L, SURFACE,
        (luaL_Reg[]){
            {"export", export}, {"read", read_surface}, {"release", close_object}, {NULL, NULL}});
}
