/* The colliders as a system. It holds the sinks too, whose own system only counts them. */
#include "rigid/collider_list.h"
#include "rigid/collider_table.h"
#include "rigid/saved_colliders.h"

static int64_t count_role(const world *world, role role) {
    int64_t count = 0;
    FOR_EACH(const collider, each, &world->all_colliders) {
        count += each->role == role;
    }
    return count;
}

static int64_t count_colliders(const world *world, bool by_script) {
    (void)by_script;
    return count_role(world, ROLE_COLLIDER);
}

static int64_t count_sinks(const world *world, bool by_script) {
    (void)by_script;
    return count_role(world, ROLE_SINK);
}

static void colliders_free(system_state *system) {
    list_free(&system->world->colliders, NULL);
    list_free(&system->world->all_colliders, collider_free);
    collider_table_free(system->world->collider_table);
}

static void colliders_add_columns(const system_state *system, layout *layout) {
    if (system->world->colliders.count > 0) {
        layout_add(layout, "grip");
    }
}

static mpmrt_status colliders_restored(system_state *system) {
    FOR_EACH(const collider, each, &system->world->colliders) {
        TRY(each->state.properties.temperature > 0 ? world_add_column(each->world, "temperature")
                                                   : MPMRT_OK);
    }
    return MPMRT_OK;
}

const system_class colliders_system = {
    .name = "colliders",
    .size = sizeof(collider_table),
    .columns = (const column_def[]){{"grip", "vec4", 4, STARTS_LANE}, {0}},
    .parts = &(const part_class){"collider", "colliders", .count_made = count_colliders},
    .init = collider_table_init,
    .free = colliders_free,
    .add_columns = colliders_add_columns,
    .bind = collider_table_bind,
    .serialize = colliders_serialize,
    .restored = colliders_restored,
};

const system_class sinks_system = {
    .name = "sinks",
    .parts = &(const part_class){"sink", "sinks", .count_made = count_sinks},
};
