#include "bind/files.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "api/runtime.h"
#include "bind/array.h"
#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"
#include "io/folder.h"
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
    static const luaL_Reg functions[] = {
        {"make_folders_for", make_folders},   {"exists", exists}, {"list_folder", list_folder},
        {"write_file", write_file},           {"flush", flush},   {"save", save},
        {"checkpoint_info", checkpoint_info}, {NULL, NULL}};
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
