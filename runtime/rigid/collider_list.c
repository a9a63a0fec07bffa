#include "rigid/collider_list.h"

#include <stdio.h>
#include <stdlib.h>

#include "particles/balance.h"
#include "rigid/collider_table.h"

/* ---- Making ---------------------------------------------------------------------------------- */

static mpmrt_status take_shape(collider *made, const shape *shape) {
    world *world = made->world;
    made->solid = (solid){INFINITY, shape_middle(shape)};
    if (made->role == ROLE_COLLIDER) {
        TRY(shape_check_size(world, shape));
        TRY(measure_solid(world, shape, &made->solid));
        TRY(measure_thinness(world, shape, &made->thinness));
    }
    vector centroid = made->solid.centroid;
    vector zero = {.size = centroid.size};
    made->radius = furthest_corner(shape->bounds, centroid);
    made->state.properties = (properties){.density = NAN, .applied_force = zero, .pivot = zero};
    made->state.kinematics =
        (kinematics){.position = vector_subtract(centroid, world->settings.domain.min),
                     .velocity = zero,
                     .rotation = quaternion_about_z(0),
                     .moving_left = INFINITY,
                     .turning_left = INFINITY};
    TRY((made->role == ROLE_SINK ? region_create_filled : region_create)(world, shape, centroid,
                                                                         &made->region));
    return region_add_to_colliders(world, made->region);
}

uint32_t colliders_made(const world *world, role role) {
    uint32_t count = 0;
    FOR_EACH(const collider, each, &world->all_colliders) {
        count += each->role == role;
    }
    return count;
}

mpmrt_status collider_make(world *world, role role, const shape *shape, collider **made) {
    if (world->colliders.count == MAX_COLLIDERS) {
        return REFUSE(world->errors,
                      "a simulation may have %d colliders, sinks and moved walls at a time; join "
                      "shapes that move together with +",
                      MAX_COLLIDERS);
    }
    collider *draft = malloc(sizeof *draft);
    if (!draft) {
        return OUT_OF_MEMORY(world->errors);
    }
    *draft = (collider){world, role, colliders_made(world, role) + 1};
    mpmrt_status status = take_shape(draft, shape);
    if (status) {
        collider_free(draft);
        return status;
    }
    *made = draft;
    return MPMRT_OK;
}

static void release_shape(collider *collider) {
    region_free(collider->world, collider->region);
    collider->region = NULL;
    mpmrt_array_free(&collider->surface);
    trimesh_free(&collider->mesh);
}

void collider_free(void *object) {
    release_shape(object);
    free(object);
}

/* ---- Entering and leaving -------------------------------------------------------------------- */

static bool any_displaces(const world *world, size_t first) {
    bool displaces = false;
    for (size_t i = first; i < world->colliders.count; i++) {
        const collider *each = world->colliders.items[i];
        displaces |= each->role != ROLE_SINK && !each->state.properties.keep_particles;
    }
    return displaces;
}

mpmrt_status colliders_clear_inside(world *world, size_t first_collider, size_t first_row,
                                    size_t *removed) {
    uint32_t marked = 0;
    kernel *kernel = NULL;
    *removed = 0;
    if (!any_displaces(world, first_collider) || world->particles.count == 0) {
        return MPMRT_OK;
    }
    TRY(ledger_before_change(world));
    TRY(colliders_load(world, (substeps){0}, false));
    TRY(world_kernel_with_outcome(world, "rigid/mark_inside.comp", "", sizeof marked, &kernel));
    kernel_set(kernel, "first_row", (double)first_row);
    kernel_set(kernel, "first_collider", (double)first_collider);
    kernel_set(kernel, "marking", false);
    kernel_run(kernel, world->particles.count - first_row);
    buffer_read(&world->scratch, 0, sizeof marked, &marked);
    if (marked == 0) {
        return MPMRT_OK;
    }
    TRY(world_back_up(world));
    kernel_set(kernel, "marking", true);
    kernel_run(kernel, world->particles.count - first_row);
    mpmrt_status status = world->solver_class->compact(world->solver);
    if (status) {
        particles_swap(&world->particles);
        return status;
    }
    *removed = marked;
    world->health.removed += marked;
    return MPMRT_OK;
}

/* Prepares the particles for the newest collider. A wall begins with nothing inside it. */
static mpmrt_status make_room(world *world, role role) {
    layout layout = world->particles.layout;
    layout_add(&layout, "grip");
    TRY(list_reserve(&world->all_colliders, world->errors));
    TRY(world_reserve(world, &layout, world->particles.count));
    world->collider_table->has_points = false;
    size_t removed = 0;
    return role == ROLE_WALL
               ? MPMRT_OK
               : colliders_clear_inside(world, world->colliders.count - 1, 0, &removed);
}

mpmrt_status collider_enter(collider *collider) {
    world *world = collider->world;
    mpmrt_status status = list_reserve(&world->colliders, world->errors);
    if (!status) {
        list_append(&world->colliders, collider);
        status = make_room(world, collider->role);
        if (status) {
            collider_withdraw(collider);
        }
    }
    if (status) {
        collider_free(collider);
        return status;
    }
    list_append(&world->all_colliders, collider);
    world_rearrange(world);
    world_end_hold(world);
    return MPMRT_OK;
}

void collider_withdraw(void *object) {
    world *world = ((collider *)object)->world;
    list_remove(&world->colliders, object);
    release_shape(object);
    world->collider_table->has_points = false;
    world_rearrange(world);
    world_end_hold(world);
}

/* ---- Sinks ----------------------------------------------------------------------------------- */

mpmrt_status sink_create(world *world, const mpmrt_entry *settings, void **created) {
    static const param params[] = {{"shape", PARAM_VALUE, 0, 0, ANY, "", "a shape, such as a box",
                                    PARAM_REQUIRED, .kinds = KIND(HANDLE)}};
    mpmrt_value given;
    const shape *shape = NULL;
    TRY(params_create(PARAM_TABLE("sink", params), world->errors, settings, 0, &given));
    TRY(shape_find(&world->host->registry, given.handle, world->settings.dimension, &shape));
    TRY(collider_make(world, ROLE_SINK, shape, (collider **)created));
    return collider_enter(*created);
}

static mpmrt_status sink_report(void *object, const char *key, report *report) {
    (void)key;
    report_add(report, "id", MPMRT_INTEGER(((const collider *)object)->id));
    return MPMRT_OK;
}

const object_class sink_class = {"sink", sink_report, NULL, NULL, collider_withdraw};

/* ---- The ledger ------------------------------------------------------------------------------ */

void colliders_report_ledger(const world *world, report *report) {
    static const char *const suffixes[] = {"", ".air", ".wind"};
    FOR_EACH(const collider, each, &world->all_colliders) {
        vector momenta[] = {each->state.momentum_given, each->state.from_air,
                            each->state.from_winds};
        for (size_t i = 0; each->role == ROLE_COLLIDER && i < COUNT_OF(momenta); i++) {
            char name[32];
            snprintf(name, sizeof name, "colliders.%u%s", each->id, suffixes[i]);
            ledger_report_amount(world, name, (amount){0, momenta[i]}, report);
        }
    }
}
