#include "bind/specimen.h"

#include "bind/array.h"
#include "bind/object.h"
#include "bind/settings.h"

static const char SPECIMEN[] = "specimen";

static int new_specimen(lua_State *L) {
    const mpmrt_entry *settings = push_settings(L, 1, "preset");
    mpmrt_handle *made = push_object(L, SPECIMEN, 0);
    check_status(L, mpmrt_specimen_create(runtime_of(L), settings, made));
    return 1;
}

static int drive(lua_State *L) {
    mpmrt_handle self = check_self(L, SPECIMEN);
    const mpmrt_entry *settings = push_settings(L, 2, NULL);
    mpmrt_array *history = push_array(L);
    check_status(L, mpmrt_specimen_drive(runtime_of(L), self, settings, history));
    count_array_memory(L, history);
    return 1;
}

void open_specimens(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"specimen", new_specimen}, {"drive", drive}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
