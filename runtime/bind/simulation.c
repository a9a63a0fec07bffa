#include "bind/simulation.h"

#include "bind/object.h"
#include "bind/results.h"
#include "bind/settings.h"

static const char SIMULATION[] = "simulation";
static const char SCRIPT_KERNEL[] = "simulation kernel";

static int new_simulation(lua_State *L) {
    const mpmrt_entry *settings = push_settings(L, 1, NULL);
    if (lua_gc(L, LUA_GCISRUNNING) == 1) {
        lua_gc(L, LUA_GCCOLLECT); /* it cannot see the GPU memory that forgotten ones hold */
    }
    mpmrt_handle *made = push_object(L, SIMULATION, 0);
    check_status(L, mpmrt_simulation_create(runtime_of(L), settings, made));
    return 1;
}

typedef mpmrt_status part_maker(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry *, mpmrt_handle *);

static int new_part(lua_State *L, const char *class, const char *first, part_maker *create) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const mpmrt_entry *settings = push_settings(L, 2, first);
    mpmrt_handle *made = push_object(L, class, 1);
    check_status(L, create(runtime_of(L), self, settings, made));
    return 1;
}

static int material(lua_State *L) {
    return new_part(L, "material", "preset", mpmrt_material_create);
}

static int add(lua_State *L) {
    return new_part(L, "body", NULL, mpmrt_body_create);
}

static int new_force(lua_State *L) {
    return new_part(L, "force", NULL, mpmrt_force_create);
}

static int new_collider(lua_State *L) {
    return new_part(L, "collider", NULL, mpmrt_collider_create);
}

static int move_to(lua_State *L) {
    mpmrt_handle self = check_self(L, "collider");
    check_status(L, mpmrt_collider_move_to(runtime_of(L), self, push_settings(L, 2, NULL)));
    return 0;
}

static int new_emitter(lua_State *L) {
    return new_part(L, "emitter", NULL, mpmrt_emitter_create);
}

static int new_sink(lua_State *L) {
    return new_part(L, "sink", NULL, mpmrt_sink_create);
}

static int new_heater(lua_State *L) {
    return new_part(L, "heater", NULL, mpmrt_heater_create);
}

static int new_air(lua_State *L) {
    return new_part(L, "air", NULL, mpmrt_air_create);
}

static int new_magnet(lua_State *L) {
    return new_part(L, "magnet", NULL, mpmrt_magnet_create);
}

static int new_rope(lua_State *L) {
    return new_part(L, "net", NULL, mpmrt_rope_create);
}

static int new_cloth(lua_State *L) {
    return new_part(L, "net", NULL, mpmrt_cloth_create);
}

static int new_soft_body(lua_State *L) {
    return new_part(L, "net", NULL, mpmrt_soft_body_create);
}

static int transition(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(L, mpmrt_transition_declare(runtime_of(L), self, push_settings(L, 2, NULL)));
    return 0;
}

static int new_particle_kernel(lua_State *L) {
    return new_part(L, SCRIPT_KERNEL, NULL, mpmrt_particle_kernel_create);
}

static int new_grid_kernel(lua_State *L) {
    return new_part(L, SCRIPT_KERNEL, NULL, mpmrt_grid_kernel_create);
}

static int run_kernel(lua_State *L) {
    check_status(L, mpmrt_kernel_run(runtime_of(L), check_self(L, SCRIPT_KERNEL)));
    return 0;
}

static int step(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(L, mpmrt_step(runtime_of(L), self, luaL_optinteger(L, 2, 1)));
    return 0;
}

static int advance(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(L, mpmrt_advance(runtime_of(L), self, luaL_checknumber(L, 2)));
    return 0;
}

static int advance_heat(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(L, mpmrt_advance_heat(runtime_of(L), self, luaL_checknumber(L, 2)));
    return 0;
}

static int approach(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(
        L, mpmrt_approach(runtime_of(L), self, luaL_checknumber(L, 2), luaL_checkinteger(L, 3)));
    return 0;
}

static int p2g(lua_State *L) {
    check_status(L, mpmrt_p2g(runtime_of(L), check_self(L, SIMULATION)));
    return 0;
}

static int update_grid(lua_State *L) {
    check_status(L, mpmrt_update_grid(runtime_of(L), check_self(L, SIMULATION)));
    return 0;
}

static int g2p(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    check_status(L, mpmrt_g2p(runtime_of(L), self, push_settings(L, 2, NULL)));
    return 0;
}

static int snapshot(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    mpmrt_handle *made = push_object(L, "snapshot", 0);
    check_status(L, mpmrt_snapshot_create(runtime_of(L), self, made));
    count_object_memory(L);
    return 1;
}

static int restore(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    mpmrt_value source = push_converted_value(L, 2, "what is restored");
    check_status(L, mpmrt_restore(runtime_of(L), self, source));
    return 0;
}

static int totals(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const mpmrt_entry *filter = push_settings(L, 2, NULL);
    const mpmrt_entry *results = NULL;
    check_status(L, mpmrt_totals(runtime_of(L), self, filter, &results));
    push_results(L, results);
    return 1;
}

static int ask(lua_State *L,
               mpmrt_status (*call)(mpmrt_runtime *, mpmrt_handle, const mpmrt_entry **)) {
    const mpmrt_entry *results = NULL;
    check_status(L, call(runtime_of(L), check_self(L, SIMULATION), &results));
    push_results(L, results);
    return 1;
}

static int grid_totals(lua_State *L) {
    return ask(L, mpmrt_grid_totals);
}

static int ledger(lua_State *L) {
    return ask(L, mpmrt_ledger);
}

static int health(lua_State *L) {
    return ask(L, mpmrt_health);
}

static int diagnostics(lua_State *L) {
    return ask(L, mpmrt_diagnostics);
}

static int memory(lua_State *L) {
    return ask(L, mpmrt_memory);
}

static int profile(lua_State *L) {
    return ask(L, mpmrt_profile);
}

static int hash(lua_State *L) {
    char digits[MPMRT_HASH_SIZE];
    check_status(L, mpmrt_hash(runtime_of(L), check_self(L, SIMULATION), digits));
    lua_pushstring(L, digits);
    return 1;
}

static int render(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    const char *path = luaL_checkstring(L, 2);
    const mpmrt_entry *view = push_settings(L, 3, NULL);
    check_status(L, mpmrt_render(runtime_of(L), self, path, view));
    return 0;
}

static int inspect(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    lua_Integer id = luaL_checkinteger(L, 2);
    const mpmrt_entry *results = NULL;
    check_status(L, mpmrt_inspect(runtime_of(L), self, id, push_settings(L, 3, NULL), &results));
    push_results(L, results);
    return 1;
}

static int pick(lua_State *L) {
    mpmrt_handle self = check_self(L, SIMULATION);
    double x = luaL_checknumber(L, 2);
    double y = luaL_checknumber(L, 3);
    const mpmrt_entry *results = NULL;
    check_status(L, mpmrt_pick(runtime_of(L), self, x, y, push_settings(L, 4, NULL), &results));
    push_results(L, results);
    return 1;
}

void open_simulations(lua_State *L) {
    static const luaL_Reg functions[] = {{"simulation", new_simulation},
                                         {"force", new_force},
                                         {"magnet", new_magnet},
                                         {"particle_kernel", new_particle_kernel},
                                         {"grid_kernel", new_grid_kernel},
                                         {"grid_totals", grid_totals},
                                         {"approach", approach},
                                         {"inspect", inspect},
                                         {"pick", pick},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"material", material},
                                       {"add", add},
                                       {"collider", new_collider},
                                       {"emitter", new_emitter},
                                       {"sink", new_sink},
                                       {"heater", new_heater},
                                       {"transition", transition},
                                       {"air", new_air},
                                       {"rope", new_rope},
                                       {"cloth", new_cloth},
                                       {"soft_body", new_soft_body},
                                       {"step", step},
                                       {"advance", advance},
                                       {"advance_heat", advance_heat},
                                       {"p2g", p2g},
                                       {"update_grid", update_grid},
                                       {"g2p", g2p},
                                       {"snapshot", snapshot},
                                       {"restore", restore},
                                       {"totals", totals},
                                       {"ledger", ledger},
                                       {"health", health},
                                       {"diagnostics", diagnostics},
                                       {"memory", memory},
                                       {"profile", profile},
                                       {"hash", hash},
                                       {"render", render},
                                       {"close", close_object},
                                       {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    add_methods(L, SIMULATION, methods);
    for (const char **class = (const char *[]){"force", "collider", "emitter", "sink", "heater",
                                               SCRIPT_KERNEL, NULL};
         *class; class ++) {
        add_methods(L, *class, (luaL_Reg[]){{"remove", remove_object}, {NULL, NULL}});
    }
    add_methods(L, "collider", (luaL_Reg[]){{"move_to", move_to}, {NULL, NULL}});
    add_methods(L, SCRIPT_KERNEL, (luaL_Reg[]){{"run", run_kernel}, {NULL, NULL}});
    add_methods(L, "snapshot", (luaL_Reg[]){{"release", close_object}, {NULL, NULL}});
}
