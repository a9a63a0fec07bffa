#include "save/saved_contacts.h"

#include "rigid/moving_walls.h"

typedef struct saved_collider {
    role role;
    uint32_t id;
    double volume; /* tells it from another that a different script made at the same turn */
    bool is_present;
    collider_state state;
} saved_collider;

typedef struct saved_emitter {
    uint32_t body;
    emitter_state state;
} saved_emitter;

mpmrt_status contacts_save(const world *world, saved_contacts *saved) {
    *saved =
        (saved_contacts){DYNARRAY_OF(saved_collider), DYNARRAY_OF(saved_emitter), world->separate};
    for (size_t i = 0; i < world->all_colliders.count; i++) {
        const collider *own = world->all_colliders.items[i];
        if (own->region || own->role == ROLE_COLLIDER) {
            dynarray_add(&saved->colliders, &(saved_collider){own->role, own->id, own->solid.volume,
                                                              own->region != NULL, own->state});
        }
    }
    for (size_t i = 0; i < world->emitters.count; i++) {
        const emitter *own = world->emitters.items[i];
        dynarray_add(&saved->emitters, &(saved_emitter){own->body, own->state});
    }
    TRY(dynarray_check(&saved->colliders, world->errors));
    return dynarray_check(&saved->emitters, world->errors);
}

void saved_contacts_free(saved_contacts *saved) {
    dynarray_free(&saved->colliders);
    dynarray_free(&saved->emitters);
}

static const saved_collider *find_collider(const saved_contacts *saved, const collider *own) {
    const saved_collider *all = saved->colliders.items;
    for (size_t i = 0; i < saved->colliders.count; i++) {
        if (all[i].role == own->role && all[i].id == own->id &&
            all[i].volume == own->solid.volume) {
            return &all[i];
        }
    }
    return NULL;
}

static const saved_emitter *find_emitter(const saved_contacts *saved, const emitter *own) {
    const saved_emitter *all = saved->emitters.items;
    for (size_t i = 0; i < saved->emitters.count; i++) {
        if (all[i].body == own->body) {
            return &all[i];
        }
    }
    return NULL;
}

static mpmrt_status restore_colliders(world *world, const saved_contacts *saved, bool *are_same) {
    const saved_collider *all = saved->colliders.items;
    size_t present = 0;
    for (size_t i = 0; i < saved->colliders.count; i++) {
        collider *wall = NULL;
        TRY(all[i].role == ROLE_WALL ? moving_wall_of(world, (int)all[i].id, &wall) : MPMRT_OK);
        present += all[i].is_present;
    }
    for (size_t i = 0; i < world->all_colliders.count; i++) {
        collider *own = world->all_colliders.items[i];
        const saved_collider *found = find_collider(saved, own);
        own->state.given = (vector){0};
        if (found) {
            own->state = found->state;
        } else if (own->role == ROLE_WALL && own->region) {
            collider_withdraw(own);
        }
        *are_same = *are_same && (!own->region || (found && found->is_present));
    }
    *are_same = *are_same && present == world->colliders.count;
    world->collider_table.has_points = false;
    return MPMRT_OK;
}

mpmrt_status contacts_restore(world *world, const saved_contacts *saved, bool *are_same) {
    *are_same = world->emitters.count == saved->emitters.count;
    for (size_t i = 0; i < world->emitters.count; i++) {
        emitter *own = world->emitters.items[i];
        const saved_emitter *found = find_emitter(saved, own);
        TRY(emitter_restore(own, found ? found->state
                                       : (emitter_state){own->state.velocity, own->state.rate,
                                                         .temperature = own->state.temperature}));
        *are_same = *are_same && found;
    }
    TRY(restore_colliders(world, saved, are_same));
    world->separate = saved->separate;
    return MPMRT_OK;
}

uint32_t contacts_renumber(world *world, uint32_t bodies_made, const saved_contacts *saved) {
    for (size_t i = 0; i < world->emitters.count; i++) {
        emitter *own = world->emitters.items[i];
        own->body = find_emitter(saved, own) ? own->body : ++bodies_made;
    }
    return bodies_made;
}
