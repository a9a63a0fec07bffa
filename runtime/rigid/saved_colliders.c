#include "rigid/saved_colliders.h"

#include <stdlib.h>

#include "rigid/collider_fields.h"
#include "rigid/moving_walls.h"
#include "save/saved_scene.h"

static const char *const nouns[] = {"collider", "sink", "wall"};

#define NUMBERS(name, member, count)                                                               \
    { name, offsetof(collider_state, member), count }

static const member numbers[] = {
    NUMBERS("friction", properties.friction, 1),
    NUMBERS("density", properties.density, 1),
    NUMBERS("applied_force", properties.applied_force.at, 3),
    NUMBERS("applied_torque", properties.applied_torque.at, 3),
    NUMBERS("pivot", properties.pivot.at, 3),
    NUMBERS("color", properties.color.at, 3),
    NUMBERS("opacity", properties.opacity, 1),
    NUMBERS("position", kinematics.position.at, 3),
    NUMBERS("velocity", kinematics.velocity.at, 3),
    NUMBERS("spin", kinematics.spin.at, 3),
    NUMBERS("rotation", kinematics.rotation.at, 4),
    NUMBERS("angle", kinematics.angle, 1),
    NUMBERS("moving_left", kinematics.moving_left, 1),
    NUMBERS("turning_left", kinematics.turning_left, 1),
    NUMBERS("load", kinematics.load, 1),
    NUMBERS("impulse", impulse.at, 3),
    NUMBERS("twist", twist.at, 3),
    NUMBERS("span", span, 1),
    NUMBERS("given", given.at, 3),
    NUMBERS("put_at", put_at, 1),
};

static void serialize_state(codec *codec, collider_state *state) {
    properties *properties = &state->properties;
    codec_members(codec, numbers, COUNT_OF(numbers), state);
    if (codec_has(codec, "pull")) {
        codec_numbers(codec, "pull", state->pull.at, 3);
        codec_numbers(codec, "pull_torque", state->pull_torque.at, 3);
    }
    if (codec_has(codec, "tug")) {
        codec_numbers(codec, "tug", state->tug.at, 3);
        codec_numbers(codec, "tug_torque", state->tug_torque.at, 3);
    }
    if (codec_has(codec, "drag")) {
        codec_numbers(codec, "drag", state->drag.at, 3);
        codec_numbers(codec, "drag_torque", state->drag_torque.at, 3);
        codec_numbers(codec, "from_air", state->from_air.at, 3);
        codec_numbers(codec, "from_winds", state->from_winds.at, 3);
        state->is_in_flow = codec_flag(codec, "is_in_flow", state->is_in_flow);
    }
    if (codec_has(codec, "temperature")) {
        properties->temperature = codec_number(codec, "temperature", properties->temperature);
    }
    properties->sticky = codec_flag(codec, "sticky", properties->sticky);
    properties->keep_particles = codec_flag(codec, "keep_particles", properties->keep_particles);
    properties->holds_on = codec_flag(codec, "holds_on", properties->holds_on);
    properties->locks = (unsigned)codec_count(codec, "locks", properties->locks, 63);
}

/* What says which collider an entry is of. */
typedef struct identity {
    role role;
    uint32_t id;
    bool is_present;
    double volume;
} identity;

static identity serialize_identity(codec *codec, int64_t place, identity own) {
    codec_enter(codec, "colliders.%lld.", (long long)place + 1);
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
    for (size_t i = 0; i < world->all_colliders.count; i++) {
        collider *own = world->all_colliders.items[i];
        if (own->role == wanted.role && own->id == wanted.id &&
            (own->region || own->role != ROLE_WALL)) {
            return own;
        }
    }
    return NULL;
}

void colliders_save(codec *codec, const world *world) {
    int64_t count = 0;
    for (size_t i = 0; i < world->all_colliders.count; i++) {
        collider *own = world->all_colliders.items[i];
        if (own->region || own->role != ROLE_WALL) {
            serialize_identity(codec, count++,
                               (identity){own->role, own->id, own->region, own->solid.volume});
            serialize_state(codec, &own->state);
        }
    }
    serialize_count(codec, count);
}

mpmrt_status colliders_match(codec *codec, const world *world, errors *reason) {
    for (int64_t i = 0, count = serialize_count(codec, 0); i < count && !codec->fault[0]; i++) {
        identity saved = serialize_identity(codec, i, (identity){0});
        const collider *own = find(world, saved);
        serialize_state(codec, &(collider_state){0});
        if (saved.role == ROLE_WALL && saved.id >= 2 * (uint32_t)world->settings.dimension) {
            codec_blame(codec, "id");
        }
        if (saved.role == ROLE_WALL || !saved.is_present) {
            continue;
        }
        if (!own || !own->region) {
            return refuse_lacking(reason, nouns[saved.role]);
        }
        /* Another device may measure it a little differently. */
        if (saved.volume != own->solid.volume &&
            !(fabs(saved.volume / own->solid.volume - 1) < 1e-3)) {
            return REFUSE(reason, "its collider %u has a volume of %g, and this simulation's %g",
                          saved.id, saved.volume, own->solid.volume);
        }
    }
    return MPMRT_OK;
}

/* One that the run has made and removed still has its id, and its line in the ledger. */
static mpmrt_status find_or_make(world *world, identity saved, collider **own) {
    *own = find(world, saved);
    if (*own || saved.role == ROLE_WALL) {
        return *own ? MPMRT_OK : moving_wall_of(world, (int)saved.id, own);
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

/* Their order decides how sums round. */
static void move_to_end(list *list, void *item) {
    list_remove(list, item);
    list_append(list, item);
}

mpmrt_status colliders_load_saved(codec *codec, world *world, bool *is_same_scene) {
    size_t count = (size_t)serialize_count(codec, 0);
    for (size_t i = 0; i < count; i++) {
        identity saved = serialize_identity(codec, (int64_t)i, (identity){0});
        collider *own = NULL;
        TRY(find_or_make(world, saved, &own));
        serialize_state(codec, &own->state);
        move_to_end(&world->all_colliders, own);
        if (own->region && saved.is_present) {
            move_to_end(&world->colliders, own);
        } else if (own->region) {
            world_remove(world, own->role == ROLE_SINK ? &sink_class : &collider_class, own);
        }
    }
    for (size_t i = 0; i + count < world->all_colliders.count; i++) {
        collider *later = world->all_colliders.items[i];
        later->state.given = later->state.from_air = later->state.from_winds = (vector){0};
        if (later->role == ROLE_WALL && later->region) {
            collider_withdraw(later);
        }
        *is_same_scene = *is_same_scene && !later->region;
    }
    world->collider_table.has_points = false;
    return MPMRT_OK;
}
