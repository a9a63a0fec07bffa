#include "bind/systems.h"

#include "bind/array.h"
#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"

static const char AIR[] = "air", MAGNET[] = "magnet", SIMULATION[] = "simulation";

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

static int mount_magnet(lua_State *L) {
    const object *collider = to_object(L, 2);
    check_status(L, mpmrt_magnet_mount(runtime_of(L), check_self(L, MAGNET), collider->handle));
    return 0;
}

static int magnet_load(lua_State *L) {
    const mpmrt_entry *results = NULL;
    check_status(L, mpmrt_magnet_load(runtime_of(L), check_self(L, MAGNET), &results));
    push_results(L, results);
    return 1;
}

static int magnetic_field_at(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    mpmrt_value points = push_converted_value(L, 2, "points");
    mpmrt_array *rows = push_array(L);
    check_status(L, mpmrt_magnetic_field_at(runtime_of(L), self, points, rows));
    count_array_memory(L, rows);
    return 1;
}

void open_systems(lua_State *L) {
    static const luaL_Reg methods[] = {{"read", read_field},
                                       {"write", write_field},
                                       {"totals", totals},
                                       {"remove", remove_object},
                                       {NULL, NULL}};
    add_methods(L, AIR, methods);
    add_methods(L, MAGNET, (luaL_Reg[]){{"remove", remove_object}, {NULL, NULL}});
    add_methods(L, SIMULATION,
                (luaL_Reg[]){{"magnetic_field_at", magnetic_field_at}, {NULL, NULL}});
    luaL_setfuncs(
        L, (luaL_Reg[]){{"mount_magnet", mount_magnet}, {"magnet_load", magnet_load}, {NULL, NULL}},
        0);
}
