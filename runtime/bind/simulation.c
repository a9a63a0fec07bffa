/* Simulations and their parts, shapes and specimens. */
#include "bind/core/array.h"
#include "bind/core/class.h"
#include "bind/core/object.h"
#include "bind/core/results.h"
#include "bind/core/settings.h"
#include "bind/library.h"
#include "mpmrt_lua.h"

/* ---- Constructors ---------------------------------------------------------------------------- */

static int new_simulation(lua_State *L) {
    const mpmrt_entry *settings = push_settings(L, 1, NULL);
    if (lua_gc(L, LUA_GCISRUNNING) == 1) {
        lua_gc(L, LUA_GCCOLLECT); /* frees the GPU memory of unreachable simulations */
    }
    mpmrt_handle *made = push_object(L, "simulation", 0);
    check_status(L, mpmrt_simulation_create(runtime_of(L), settings, made));
    return 1;
}

static int new_shape(lua_State *L) {
    const char *kind = luaL_checkstring(L, 1);
    const mpmrt_entry *settings = push_settings(L, 2, NULL);
    check_status(L, mpmrt_shape_create(runtime_of(L), kind, settings, push_object(L, "shape", 0)));
    return 1;
}

static int new_specimen(lua_State *L) {
    const mpmrt_entry *settings = push_settings(L, 1, "preset");
    check_status(L, mpmrt_specimen_create(runtime_of(L), settings, push_object(L, "specimen", 0)));
    return 1;
}

/* ---- Methods with a signature of their own --------------------------------------------------- */

static int step(lua_State *L, mpmrt_handle self) {
    return return_nothing(L, mpmrt_step(runtime_of(L), self, luaL_optinteger(L, 2, 1)));
}

static int approach(lua_State *L, mpmrt_handle self) {
    double time = luaL_checknumber(L, 2);
    return return_nothing(L, mpmrt_approach(runtime_of(L), self, time, luaL_checkinteger(L, 3)));
}

static int compile(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *view = lua_isnoneornil(L, 2) ? NULL : push_settings(L, 2, NULL);
    return return_nothing(L, mpmrt_compile(runtime_of(L), self, view));
}

static int snapshot(lua_State *L, mpmrt_handle self) {
    return return_gpu_object(
        L, mpmrt_snapshot_create(runtime_of(L), self, push_object(L, "snapshot", 0)));
}

static int totals(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *filter = push_settings(L, 2, NULL);
    const mpmrt_entry *results = NULL;
    return return_results(L, mpmrt_totals(runtime_of(L), self, filter, &results), &results);
}

static int reduce(lua_State *L, mpmrt_handle self) {
    const char *operation = luaL_checkstring(L, 2);
    const mpmrt_entry *settings = push_settings(L, 3, NULL);
    mpmrt_array *row = push_array(L);
    return return_array(L, mpmrt_reduce(runtime_of(L), self, operation, settings, row), row);
}

static int sample(lua_State *L, mpmrt_handle self) {
    const char *field = luaL_checkstring(L, 2);
    mpmrt_value points = push_converted_value(L, 3, "points");
    mpmrt_array *rows = push_array(L);
    return return_array(L, mpmrt_sample(runtime_of(L), self, field, points, rows), rows);
}

static int read_probe(lua_State *L, mpmrt_handle self) {
    lua_Integer first = luaL_checkinteger(L, 2);
    mpmrt_array *rows = push_array(L);
    return return_array(L, mpmrt_probe_read(runtime_of(L), self, first, rows), rows);
}

static int raycast(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *ray = push_settings(L, 2, NULL);
    const mpmrt_entry *results = NULL;
    return return_results(L, mpmrt_raycast(runtime_of(L), self, ray, &results), &results);
}

static int hash(lua_State *L, mpmrt_handle self) {
    char digits[MPMRT_HASH_SIZE];
    check_status(L, mpmrt_hash(runtime_of(L), self, digits));
    lua_pushstring(L, digits);
    return 1;
}

static int inspect(lua_State *L, mpmrt_handle self) {
    lua_Integer id = luaL_checkinteger(L, 2);
    const mpmrt_entry *settings = push_settings(L, 3, NULL);
    const mpmrt_entry *results = NULL;
    return return_results(L, mpmrt_inspect(runtime_of(L), self, id, settings, &results), &results);
}

static int pick(lua_State *L, mpmrt_handle self) {
    double x = luaL_checknumber(L, 2);
    double y = luaL_checknumber(L, 3);
    const mpmrt_entry *view = push_settings(L, 4, NULL);
    const mpmrt_entry *results = NULL;
    return return_results(L, mpmrt_pick(runtime_of(L), self, x, y, view, &results), &results);
}

static int surface(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *settings = push_settings(L, 2, NULL);
    mpmrt_handle *made = push_object(L, "surface", 0);
    return return_gpu_object(L, mpmrt_surface_create(runtime_of(L), self, settings, made));
}

static int magnetic_field_at(lua_State *L, mpmrt_handle self) {
    mpmrt_value points = push_converted_value(L, 2, "points");
    mpmrt_array *rows = push_array(L);
    return return_array(L, mpmrt_magnetic_field_at(runtime_of(L), self, points, rows), rows);
}

static int mount_magnet(lua_State *L, mpmrt_handle self) {
    return return_nothing(L, mpmrt_magnet_mount(runtime_of(L), self, mpmrt_lua_handle(L, 2)));
}

static int drive_specimen(lua_State *L, mpmrt_handle self) {
    const mpmrt_entry *settings = push_settings(L, 2, NULL);
    mpmrt_array *history = push_array(L);
    return return_array(L, mpmrt_specimen_drive(runtime_of(L), self, settings, history), history);
}

/* ---- Classes --------------------------------------------------------------------------------- */

static const char SCRIPT_KERNEL[] = "simulation kernel";

static const method simulation_methods[] = {
    {"material", .create = mpmrt_material_create, .makes = "material", .first = "preset"},
    {"add", .create = mpmrt_body_create, .makes = "body"},
    {"force", .create = mpmrt_force_create, .makes = "force", .in_core = true},
    {"collider", .create = mpmrt_collider_create, .makes = "collider"},
    {"emitter", .create = mpmrt_emitter_create, .makes = "emitter"},
    {"sink", .create = mpmrt_sink_create, .makes = "sink"},
    {"heater", .create = mpmrt_heater_create, .makes = "heater"},
    {"transition", .apply = mpmrt_transition_declare},
    {"air", .create = mpmrt_air_create, .makes = "air"},
    {"magnet", .create = mpmrt_magnet_create, .makes = "magnet", .in_core = true},
    {"rope", .create = mpmrt_rope_create, .makes = "net"},
    {"cloth", .create = mpmrt_cloth_create, .makes = "net"},
    {"soft_body", .create = mpmrt_soft_body_create, .makes = "net"},
    {"particle_kernel", .create = mpmrt_particle_kernel_create, .makes = SCRIPT_KERNEL,
     .in_core = true},
    {"grid_channel", .create = mpmrt_grid_channel_create, .makes = SCRIPT_KERNEL, .in_core = true},
    {"grid_kernel", .create = mpmrt_grid_kernel_create, .makes = SCRIPT_KERNEL, .in_core = true},

    {"step", .custom = step},
    {"advance", .advance = mpmrt_advance},
    {"advance_heat", .advance = mpmrt_advance_heat},
    {"approach", .custom = approach, .in_core = true},
    {"compile", .custom = compile},
    {"p2g", .act = mpmrt_p2g},
    {"update_grid", .act = mpmrt_update_grid},
    {"g2p", .apply = mpmrt_g2p},
    {"snapshot", .custom = snapshot},
    {"restore", .take = mpmrt_restore, .noun = "what is restored"},

    {"field", .apply = mpmrt_field_declare},
    {"fields", .report = mpmrt_fields},
    {"read", .read = mpmrt_read},
    {"write", .write = mpmrt_write},
    {"buffer", .copy = mpmrt_copy},
    {"inspect", .custom = inspect, .in_core = true},
    {"grid_read", .read = mpmrt_grid_read, .in_core = true},
    {"grid_write", .write = mpmrt_grid_write, .in_core = true},
    {"grid_buffer", .copy = mpmrt_grid_copy, .in_core = true},
    {"grid_totals", .report = mpmrt_grid_totals, .in_core = true},
    {"magnetic_field_at", .custom = magnetic_field_at},
    {"totals", .custom = totals},
    {"reduce", .custom = reduce, .in_core = true},
    {"sample", .custom = sample},
    {"probe", .create = mpmrt_probe_create, .makes = "probe", .in_core = true},
    {"raycast", .custom = raycast, .in_core = true},
    {"ledger", .report = mpmrt_ledger},
    {"health", .report = mpmrt_health},
    {"diagnostics", .report = mpmrt_diagnostics},
    {"memory", .report = mpmrt_memory},
    {"profile", .report = mpmrt_profile},
    {"hash", .custom = hash},

    {"save", .save = mpmrt_save, .in_core = true},
    {"export", .save = mpmrt_export},
    {"surface", .custom = surface},
    {"render", .save = mpmrt_render},
    {"pick", .custom = pick, .in_core = true},
    {"close", .plain = close_object},
    {NULL},
};

static const method collider_methods[] = {
    {"move_to", .apply = mpmrt_collider_move_to}, {"surface", .custom = surface}, {NULL}};

static const method air_methods[] = {
    {"read", .read = mpmrt_air_read},
    {"write", .write = mpmrt_air_write},
    {"totals", .report = mpmrt_air_totals},
    {"export", .save = mpmrt_export},
    {NULL},
};

static const method net_methods[] = {
    {"read", .read = mpmrt_net_read},
    {"write", .write = mpmrt_net_write},
    {"totals", .report = mpmrt_net_totals},
    {"export", .save = mpmrt_export},
    {"pin", .apply = mpmrt_net_pin},
    {"unpin", .apply = mpmrt_net_unpin},
    {NULL},
};

static const method magnet_methods[] = {
    {"mount_magnet", .custom = mount_magnet, .in_core = true},
    {"magnet_load", .report = mpmrt_magnet_load, .in_core = true},
    {NULL},
};

static const method surface_methods[] = {
    {"read", .read = mpmrt_surface_read},
    {"export", .save = mpmrt_export},
    {"release", .plain = close_object},
    {NULL},
};

static const method probe_methods[] = {{"probe_read", .custom = read_probe, .in_core = true},
                                       {NULL}};
static const method kernel_methods[] = {{"run", .act = mpmrt_kernel_run}, {NULL}};
static const method snapshot_methods[] = {{"release", .plain = close_object}, {NULL}};
static const method specimen_methods[] = {{"drive", .custom = drive_specimen, .in_core = true},
                                          {NULL}};
static const method part_methods[] = {{"remove", .plain = remove_object}, {NULL}};

void open_simulations(lua_State *L) {
    static const luaL_Reg constructors[] = {{"simulation", new_simulation},
                                            {"shape", new_shape},
                                            {"specimen", new_specimen},
                                            {NULL, NULL}};
    static const char *const parts[] = {"force", "collider", "emitter", "sink",  "heater",
                                        "air",   "magnet",   "net",     "probe", SCRIPT_KERNEL};
    luaL_setfuncs(L, constructors, 0);
    add_class(L, "simulation", simulation_methods);
    add_class(L, "body", part_methods);
    add_class(L, "collider", collider_methods);
    add_class(L, "air", air_methods);
    add_class(L, "net", net_methods);
    add_class(L, "magnet", magnet_methods);
    add_class(L, "surface", surface_methods);
    add_class(L, SCRIPT_KERNEL, kernel_methods);
    add_class(L, "probe", probe_methods);
    add_class(L, "snapshot", snapshot_methods);
    add_class(L, "specimen", specimen_methods);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        add_class(L, parts[i], part_methods);
    }
}
