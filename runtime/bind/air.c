#include "bind/air.h"

#include "bind/array.h"
#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"

static const char AIR[] = "air";

static int read_field(lua_State *L) {
    mpmrt_handle self = check_self(L, AIR);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_array *rows = push_array(L);
    check_status(L, mpmrt_air_read(runtime_of(L), self, field, rows));
    count_array_memory(L, rows);
    return 1;
}

static int write_field(lua_State *L) {
    mpmrt_handle self = check_self(L, AIR);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_value rows = push_converted_value(L, 3, field);
    check_status(L, mpmrt_air_write(runtime_of(L), self, field, rows));
    return 0;
}

static int totals(lua_State *L) {
    const mpmrt_entry *results = NULL;
    check_status(L, mpmrt_air_totals(runtime_of(L), check_self(L, AIR), &results));
    push_results(L, results);
    return 1;
}

void open_air(lua_State *L) {
    static const luaL_Reg methods[] = {{"read", read_field},
                                       {"write", write_field},
                                       {"totals", totals},
                                       {"remove", remove_object},
                                       {NULL, NULL}};
    add_methods(L, AIR, methods);
}
