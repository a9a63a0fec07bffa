/* The colliders as a system, and what a snapshot or a checkpoint keeps of them. The system holds
 * sinks and moved walls too, so the sinks' own system only counts them. */
#include <stdlib.h>

#include "rigid/collider_fields.h"
#include "rigid/collider_list.h"
#include "rigid/collider_table.h"
#include "rigid/moving_walls.h"

static const char *const nouns[] = {"collider", "sink", "wall"};

#define NUMBERS(name, member, ...)                                                                 \
    { name, offsetof(collider_state, member), __VA_ARGS__ }

static const member numbers[] = {
    NUMBERS("friction", properties.friction, 1),
    NUMBERS("density", properties.density, 1),
    NUMBERS("applied_force", properties.applied_force.at, 3),
    NUMBERS("applied_torque", properties.applied_torque.at, 3),
    NUMBERS("pivot", properties.pivot.at, 3),
    NUMBERS("color", properties.color.at, 3),
    NUMBERS("opacity", properties.opacity, 1),
    NUMBERS("position", kinematics.position.at, 3, MEMBER_HASHED),
    NUMBERS("velocity", kinematics.velocity.at, 3, MEMBER_HASHED),
    NUMBERS("spin", kinematics.spin.at, 3, MEMBER_HASHED),
    NUMBERS("rotation", kinematics.rotation.at, 4, MEMBER_HASHED),
    NUMBERS("angle", kinematics.angle, 1),
    NUMBERS("moving_left", kinematics.moving_left, 1),
    NUMBERS("turning_left", kinematics.turning_left, 1),
    NUMBERS("load", kinematics.load, 1),
    NUMBERS("impulse", impulse.at, 3),
    NUMBERS("twist", angular_impulse.at, 3),
    NUMBERS("span", impulse_seconds, 1),
    NUMBERS("given", momentum_given.at, 3),
    NUMBERS("put_at", sent_at, 1),
    NUMBERS("pull", magnetic_force.at, 3, MEMBER_OPTIONAL),
    NUMBERS("pull_torque", magnetic_torque.at, 3, MEMBER_OPTIONAL),
    NUMBERS("tug", nets_force.at, 3, MEMBER_OPTIONAL),
    NUMBERS("tug_torque", nets_torque.at, 3, MEMBER_OPTIONAL),
    NUMBERS("drag", drag.at, 3, MEMBER_OPTIONAL),
    NUMBERS("drag_torque", drag_torque.at, 3, MEMBER_OPTIONAL),
    NUMBERS("from_air", from_air.at, 3, MEMBER_OPTIONAL),
    NUMBERS("from_winds", from_winds.at, 3, MEMBER_OPTIONAL),
    NUMBERS("temperature", properties.temperature, 1, MEMBER_OPTIONAL),
};

static void serialize_state(codec *codec, collider_state *state) {
    properties *properties = &state->properties;
    codec_members(codec, numbers, COUNT_OF(numbers), state);
    if (codec_has(codec, "is_in_flow")) {
        state->is_in_flow = codec_flag(codec, "is_in_flow", state->is_in_flow);
    }
    if (codec_has(codec, "has_moved")) {
        state->has_moved = codec_flag(codec, "has_moved", state->has_moved);
    }
    properties->sticky = codec_flag(codec, "sticky", properties->sticky);
    properties->keep_particles = codec_flag(codec, "keep_particles", properties->keep_particles);
    properties->holds_on = codec_flag(codec, "holds_on", properties->holds_on);
    properties->locks = (unsigned)codec_count(codec, "locks", properties->locks, 63);
}

/* Tells which collider a saved entry belongs to. */
typedef struct identity {
    role role;
    uint32_t id;
    bool is_present;
    double volume;
} identity;

static identity serialize_identity(codec *codec, int64_t index, identity own) {
    codec_enter(codec, "colliders.%lld.", (long long)index + 1);
    codec_mode mode = codec->mode;
    codec->mode = mode == CODEC_CHECK ? CODEC_LOAD : mode;
    own.role = (role)codec_count(codec, "role", own.role, ROLE_WALL);
    own.id = (uint32_t)codec_count(codec, "id", own.id,
                                   own.role == ROLE_WALL ? MAX_FACES - 1 : UINT32_MAX);
    own.is_present = codec_flag(codec, "is_present", own.is_present);
    own.volume = codec_number(codec, "volume", own.volume);
    codec->mode = mode;
    return own;
}

static int64_t serialize_count(codec *codec, int64_t count) {
    codec_enter(codec, "colliders.");
    return codec_size(codec, "count", count, UINT32_MAX);
}

static collider *find(const world *world, identity wanted) {
    FOR_EACH(collider, own, &world->all_colliders) {
        if (own->role == wanted.role && own->id == wanted.id &&
            (own->region || own->role != ROLE_WALL)) {
            return own;
        }
    }
    return NULL;
}

static void write_colliders(codec *codec, const world *world) {
    int64_t count = 0;
    FOR_EACH(collider, own, &world->all_colliders) {
        if (own->region || (own->role != ROLE_WALL && codec->mode == CODEC_SAVE)) {
            serialize_identity(codec, count++,
                               (identity){own->role, own->id, own->region, own->solid.volume});
            serialize_state(codec, &own->state);
        }
    }
    serialize_count(codec, count);
}

static mpmrt_status check_colliders(codec *codec, world *world) {
    for (int64_t i = 0, count = serialize_count(codec, 0); i < count && !codec->fault[0]; i++) {
        identity saved = serialize_identity(codec, i, (identity){0});
        const collider *own = find(world, saved);
        serialize_state(codec, &(collider_state){0});
        if (saved.role == ROLE_WALL && saved.id >= 2 * (uint32_t)world->settings.dimension) {
            codec_blame(codec, "id");
        }
        if (saved.role == ROLE_WALL || !saved.is_present || codec->is_snapshot) {
            continue;
        }
        if (!own || !own->region) {
            return refuse_lacking(codec, nouns[saved.role]);
        }
        /* Another device may measure the volume a little differently. */
        if (saved.volume != own->solid.volume &&
            !(fabs(saved.volume / own->solid.volume - 1) < 1e-3)) {
            return REFUSE(codec->mismatch,
                          "its collider %u has a volume of %g, and this simulation's %g", saved.id,
                          saved.volume, own->solid.volume);
        }
    }
    return MPMRT_OK;
}

/* Makes a saved wall, or a stand-in for a collider that the saved run had made and removed, which
 * keeps that collider's id and its line in the ledger. */
static mpmrt_status remake(world *world, identity saved, collider **own) {
    if (saved.role == ROLE_WALL) {
        return moving_wall_of(world, (int)saved.id, own);
    }
    TRY(list_reserve(&world->all_colliders, world->errors));
    *own = malloc(sizeof **own);
    if (!*own) {
        return OUT_OF_MEMORY(world->errors);
    }
    **own = (collider){world, saved.role, saved.id, .solid.volume = saved.volume};
    list_append(&world->all_colliders, *own);
    return MPMRT_OK;
}

/* Loading restores the colliders' order, since it decides how sums round. */
static void move_to_end(list *list, void *item) {
    list_remove(list, item);
    list_append(list, item);
}

static mpmrt_status load_collider(codec *codec, world *world, int64_t index, size_t *loaded) {
    identity saved = serialize_identity(codec, index, (identity){0});
    collider *own = find(world, saved);
    if (codec->is_snapshot && saved.role != ROLE_WALL &&
        !(own && own->solid.volume == saved.volume)) {
        codec->has_other_parts |= saved.is_present;
        return MPMRT_OK;
    }
    TRY(own ? MPMRT_OK : remake(world, saved, &own));
    serialize_state(codec, &own->state);
    move_to_end(&world->all_colliders, own);
    ++*loaded;
    if (own->region && (saved.is_present || codec->is_snapshot)) {
        move_to_end(&world->colliders, own);
    } else if (own->region) {
        world_remove(world, own->role == ROLE_SINK ? &sink_class : &collider_class, own);
    }
    codec->has_other_parts |= saved.is_present != (own->region != NULL);
    return MPMRT_OK;
}

static mpmrt_status load_colliders(codec *codec, world *world) {
    size_t loaded = 0;
    for (int64_t i = 0, count = serialize_count(codec, 0); i < count; i++) {
        TRY(load_collider(codec, world, i, &loaded));
    }
    /* The colliders that the saved state lacks are now the first in the list. */
    for (size_t i = 0; i + loaded < world->all_colliders.count; i++) {
        collider *later = world->all_colliders.items[i];
        later->state.momentum_given = later->state.from_air = later->state.from_winds = (vector){0};
        if (later->role == ROLE_WALL && later->region) {
            collider_withdraw(later);
        }
        codec->has_other_parts |= later->region != NULL;
    }
    world->collider_table->has_points = false;
    return MPMRT_OK;
}

static mpmrt_status colliders_serialize(system_state *system, codec *codec) {
    collider_table *table = system->world->collider_table;
    codec_enter(codec, "%s", "");
    table->restarts_means = codec_flag(codec, "means_are_over", table->restarts_means);
    if (codec_is_writing(codec)) {
        write_colliders(codec, system->world);
        return MPMRT_OK;
    }
    return (codec->mode == CODEC_CHECK ? check_colliders : load_colliders)(codec, system->world);
}

/* ---- The other hooks ------------------------------------------------------------------------- */

static void colliders_init(system_state *system) {
    collider_table *table = system->world->collider_table = (collider_table *)system;
    table->rows = table->poses = table->points = table->contacts =
        world_buffer(system->world, "colliders");
}

static void colliders_free(system_state *system) {
    collider_table *table = (collider_table *)system;
    list_free(&system->world->colliders, NULL);
    list_free(&system->world->all_colliders, collider_free);
    buffer *all[] = {&table->rows, &table->poses, &table->points, &table->contacts};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_release(all[i]);
    }
}

static mpmrt_status colliders_bind(system_state *system, kernel *kernel) {
    const collider_table *table = (collider_table *)system;
    kernel_offer_buffer(kernel, "collider_table", &table->rows);
    kernel_offer_buffer(kernel, "collider_poses", &table->poses);
    kernel_offer(kernel, "pose_substep", 0);
    kernel_offer(kernel, "collider_count", (double)system->world->colliders.count);
    return MPMRT_OK;
}

static int64_t count_colliders(const world *world, bool by_script) {
    (void)by_script;
    return colliders_made(world, ROLE_COLLIDER);
}

static int64_t count_sinks(const world *world, bool by_script) {
    (void)by_script;
    return colliders_made(world, ROLE_SINK);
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
    .init = colliders_init,
    .free = colliders_free,
    .add_columns = colliders_add_columns,
    .bind = colliders_bind,
    .request_kernels = colliders_request_kernels,
    .before_substeps = colliders_note_moves,
    .serialize = colliders_serialize,
    .restored = colliders_restored,
};

const system_class sinks_system = {
    .name = "sinks",
    .parts = &(const part_class){"sink", "sinks", .count_made = count_sinks},
};
