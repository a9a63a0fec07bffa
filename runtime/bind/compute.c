/* A script's own buffers and kernels. */
#include "base/array.h"
#include "bind/core/array.h"
#include "bind/core/class.h"
#include "bind/core/object.h"
#include "bind/core/settings.h"
#include "bind/library.h"

static const char BUFFER[] = "buffer", KERNEL[] = "kernel";

static int new_buffer(lua_State *L) {
    const char *type = luaL_checkstring(L, 1);
    mpmrt_value contents = push_converted_value(L, 2, "the list");
    mpmrt_handle *made = push_object(L, BUFFER, 0);
    return return_gpu_object(L, mpmrt_buffer_create(runtime_of(L), type, contents, made));
}

static int read_rows(lua_State *L, mpmrt_handle self) {
    mpmrt_array *rows = push_array(L);
    return return_array(L, mpmrt_buffer_read(runtime_of(L), self, rows), rows);
}

/* Takes a row as a list or, like an array's set, as a value per component. */
static int fill(lua_State *L, mpmrt_handle self) {
    int components = lua_gettop(L) - 1;
    if (components > 1) {
        lua_createtable(L, components, 0);
        lua_insert(L, 2);
        for (; components > 0; components--) {
            lua_rawseti(L, 2, components);
        }
    }
    mpmrt_value row = push_converted_value(L, 2, "the row");
    return return_nothing(L, mpmrt_buffer_fill(runtime_of(L), self, row));
}

static int sort(lua_State *L, mpmrt_handle self) {
    const object *values = to_object(L, 2);
    luaL_argexpected(L, values || lua_isnoneornil(L, 2), 2, BUFFER);
    return return_nothing(L,
                          mpmrt_buffer_sort(runtime_of(L), self, values ? &values->handle : NULL));
}

static int reduce(lua_State *L, mpmrt_handle self) {
    const char *operation = luaL_optstring(L, 2, "sum");
    mpmrt_array *row = push_array(L);
    check_status(L, mpmrt_buffer_reduce(runtime_of(L), self, operation, row));
    lua_getfield(L, 1, "type");
    bool is_whole = *lua_tostring(L, -1) == 'i' || *lua_tostring(L, -1) == 'u';
    for (int column = 0; column < row->width; column++) {
        push_scalar(L, is_whole ? MPMRT_INT : MPMRT_DOUBLE, array_get(row, 0, column));
    }
    return row->width;
}

static int new_kernel(lua_State *L) {
    const mpmrt_entry *settings = push_settings(L, 1, NULL);
    check_status(L, mpmrt_kernel_create(runtime_of(L), settings, push_object(L, KERNEL, 0)));
    return 1;
}

static int dispatch(lua_State *L, mpmrt_handle self) {
    lua_Integer count = luaL_checkinteger(L, 2);
    const mpmrt_entry *arguments = push_settings(L, 3, NULL);
    return return_nothing(L, mpmrt_kernel_dispatch(runtime_of(L), self, count, arguments));
}

void open_compute(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"buffer", new_buffer}, {"kernel", new_kernel}, {NULL, NULL}};
    static const method buffer_methods[] = {
        {"read", .custom = read_rows},
        {"write", .take = mpmrt_buffer_write, .noun = "the data"},
        {"fill", .custom = fill},
        {"scan", .act = mpmrt_buffer_scan},
        {"sort", .custom = sort},
        {"reduce", .custom = reduce},
        {"release", .plain = close_object},
        {NULL}};
    static const method kernel_methods[] = {
        {"dispatch", .custom = dispatch}, {"release", .plain = close_object}, {NULL}};
    luaL_setfuncs(L, functions, 0);
    add_class(L, BUFFER, buffer_methods);
    add_class(L, KERNEL, kernel_methods);
}
