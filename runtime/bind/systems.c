#include "bind/systems.h"

#include "bind/array.h"
#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"

static const char AIR[] = "air", NET[] = "net", MAGNET[] = "magnet", SIMULATION[] = "simulation";

/* The air and nets are read alike. */
typedef struct holder {
    const char *class;
    mpmrt_status (*read)(mpmrt_runtime *, mpmrt_handle, const char *, mpmrt_array *);
    mpmrt_status (*write)(mpmrt_runtime *, mpmrt_handle, const char *, mpmrt_value);
    mpmrt_status (*totals)(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry **);
} holder;

static const holder of_air = {AIR, mpmrt_air_read, mpmrt_air_write, mpmrt_air_totals};
static const holder of_net = {NET, mpmrt_net_read, mpmrt_net_write, mpmrt_net_totals};

static int read_field(lua_State *L, const holder *holder) {
    mpmrt_handle self = check_self(L, holder->class);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_array *rows = push_array(L);
    check_status(L, holder->read(runtime_of(L), self, field, rows));
    count_array_memory(L, rows);
    return 1;
}

static int write_field(lua_State *L, const holder *holder) {
    mpmrt_handle self = check_self(L, holder->class);
    const char *field = luaL_checkstring(L, 2);
    mpmrt_value rows = push_converted_value(L, 3, field);
    check_status(L, holder->write(runtime_of(L), self, field, rows));
    return 0;
}

static int totals(lua_State *L, const holder *holder) {
    const mpmrt_entry *results = NULL;
    check_status(L, holder->totals(runtime_of(L), check_self(L, holder->class), &results));
    push_results(L, results);
    return 1;
}

static int air_read(lua_State *L) {
    return read_field(L, &of_air);
}

static int air_write(lua_State *L) {
    return write_field(L, &of_air);
}

static int air_totals(lua_State *L) {
    return totals(L, &of_air);
}

static int net_read(lua_State *L) {
    return read_field(L, &of_net);
}

static int net_write(lua_State *L) {
    return write_field(L, &of_net);
}

static int net_totals(lua_State *L) {
    return totals(L, &of_net);
}

static int pin(lua_State *L) {
    mpmrt_handle self = check_self(L, NET);
    check_status(L, mpmrt_net_pin(runtime_of(L), self, push_settings(L, 2, NULL)));
    return 0;
}

static int unpin(lua_State *L) {
    mpmrt_handle self = check_self(L, NET);
    check_status(L, mpmrt_net_unpin(runtime_of(L), self, push_settings(L, 2, NULL)));
    return 0;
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
    add_methods(L, AIR,
                (luaL_Reg[]){{"read", air_read},
                             {"write", air_write},
                             {"totals", air_totals},
                             {"remove", remove_object},
                             {NULL, NULL}});
    add_methods(L, NET,
                (luaL_Reg[]){{"read", net_read},
                             {"write", net_write},
                             {"totals", net_totals},
                             {"pin", pin},
                             {"unpin", unpin},
                             {"remove", remove_object},
                             {NULL, NULL}});
    add_methods(L, MAGNET, (luaL_Reg[]){{"remove", remove_object}, {NULL, NULL}});
    add_methods(L, SIMULATION,
                (luaL_Reg[]){{"magnetic_field_at", magnetic_field_at}, {NULL, NULL}});
    luaL_setfuncs(
        L, (luaL_Reg[]){{"mount_magnet", mount_magnet}, {"magnet_load", magnet_load}, {NULL, NULL}},
        0);
}
