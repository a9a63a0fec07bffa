#include "sim/collider_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/pile.h"
#include "sim/collider.h"

/* As in sim/collider.glsl and sim/touch.glsl. */
enum { IS_SINK = 1, IS_FREE = 2, IS_THIN = 4, HOLDS_ON = 8, KEEPS_PARTICLES = 16 };
enum { TOUCHES_PER_POINT = 3, TOUCH_BYTES = 64, MOST_POINTS = 600 /* on one body */ };
static const double ENDLESS = 1e30, STICKY_FRICTION = 1e6;

typedef struct row {
    double position[4], rotation[4], velocity[4], spin[4], impulse[4], twist[4];
    float inertia[3][4];
    float may_move[4], may_turn[4], force[4], torque[4], middle[4], pivot[4], color[4];
    uint32_t region[2], flags, unused;
    float derived[9][4];
    uint64_t sums[COLLIDER_SUMS];
} row;

void collider_table_init(world *world) {
    buffer empty = buffer_named(world->gpu, &world->memory, "colliders");
    world->collider_table = (collider_table){empty, empty, empty, empty};
}

void collider_table_free(collider_table *table) {
    buffer_release(&table->rows);
    buffer_release(&table->upload);
    buffer_release(&table->points);
    buffer_release(&table->touches);
}

/* ---- Filling --------------------------------------------------------------------------------- */

static void put_doubles(double to[4], vector xyz, double w) {
    memcpy(to, xyz.at, sizeof xyz.at);
    to[3] = fmin(w, ENDLESS);
}

static void put_floats(float to[4], vector xyz, double w) {
    for (int i = 0; i < 4; i++) {
        to[i] = (float)(i < 3 ? xyz.at[i] : fmin(w, ENDLESS));
    }
}

static vector unlocked(const traits *traits, int first) {
    vector axes = {0};
    for (int axis = 0; is_free(traits) && axis < 3; axis++) {
        axes.at[axis] = !(traits->locks >> (first + axis) & 1);
    }
    return axes;
}

/* Per unit of mass, about the anchor. */
static void put_inertia(float to[3][4], const solid *solid, vector anchor) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double shift = (i == j) * vector_dot(anchor, anchor) - anchor.at[i] * anchor.at[j];
            to[i][j] = (float)(solid->inertia[i][j] / solid->volume + shift);
        }
    }
}

static uint32_t flags_of(const collider *collider) {
    const traits *traits = &collider->state.traits;
    return (collider->role == ROLE_SINK ? IS_SINK : 0U) | (is_free(traits) ? IS_FREE : 0U) |
           (collider->is_thin ? IS_THIN : 0U) |
           (traits->sticky || traits->holds_on ? HOLDS_ON : 0U) |
           (traits->keep_particles ? KEEPS_PARTICLES : 0U);
}

static void fill_row(const collider *collider, row *row) {
    const traits *traits = &collider->state.traits;
    const course *course = &collider->state.course;
    vector anchor = anchor_of(traits);
    put_doubles(row->position, course->position, course->angle);
    memcpy(row->rotation, course->rotation.at, sizeof row->rotation);
    put_doubles(row->velocity, course->velocity, course->moving_left);
    put_doubles(row->spin, course->spin, course->turning_left);
    row->impulse[3] = course->load;
    if (is_free(traits)) {
        put_inertia(row->inertia, &collider->solid, anchor);
        put_floats(row->may_move, unlocked(traits, 0),
                   1 / (traits->density * collider->solid.volume));
    }
    put_floats(row->may_turn, unlocked(traits, FIRST_TURNING_LOCK),
               traits->sticky ? STICKY_FRICTION : fmin(traits->friction, STICKY_FRICTION));
    put_floats(row->force, traits->applied_force, 0);
    put_floats(row->torque, traits->applied_torque, 0);
    put_floats(row->middle, vector_scale(anchor, -1), collider->radius + vector_length(anchor));
    put_floats(row->pivot, vector_subtract(traits->pivot, anchor), collider_arm(collider));
    put_floats(row->color, traits->color, traits->opacity);
    memcpy(row->region, collider->region->key, sizeof row->region);
    row->flags = flags_of(collider);
}

static mpmrt_status add_points(collider *collider, size_t place, pile *points) {
    if (!collider->surface.data) {
        TRY(measure_surface(collider->world, collider->region->shape, MOST_POINTS,
                            &collider->surface));
    }
    for (size_t i = 0; i < collider->surface.count; i++) {
        float point[4];
        put_floats(point,
                   vector_subtract(array_vector(&collider->surface, i), collider->solid.centroid),
                   (double)place);
        pile_add(points, point);
    }
    return pile_check(points, collider->world->errors);
}

static mpmrt_status load_points(world *world, pile *points) {
    collider_table *table = &world->collider_table;
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider *collider = world->colliders.items[i];
        TRY(is_free(&collider->state.traits) ? add_points(collider, i, points) : MPMRT_OK);
    }
    if (points->count > 0) {
        TRY(buffer_reserve(&table->points, points->count * points->item_size));
        TRY(buffer_reserve(&table->touches, (points->count * TOUCHES_PER_POINT + 1) * TOUCH_BYTES));
        buffer_write(&table->points, 0, points->count * points->item_size, points->items);
    }
    table->point_count = points->count;
    table->has_points = true;
    return MPMRT_OK;
}

static mpmrt_status find_kernels(world *world) {
    collider_table *table = &world->collider_table;
    bool touches = table->point_count > 0;
    bool is_large = world->colliders.count > 64 || (touches && !world->gpu->software);
    char defines[64];
    snprintf(defines, sizeof defines, "#define GROUP_SIZE %d\n#define FREE_BODIES %d",
             is_large ? MAX_COLLIDERS : 64, touches);
    TRY(world_kernel(world, "sim/move_colliders.comp", defines, &table->mover));
    kernel_bind(table->mover, "touch_list", &table->touches);
    return touches ? world_kernel(world, "sim/find_touches.comp", "", &table->finder) : MPMRT_OK;
}

static mpmrt_status allocate_rows(const world *world, row **rows) {
    *rows = calloc(world->colliders.count, sizeof(row));
    return *rows ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
}

mpmrt_status colliders_load(world *world, bool with_held_sums) {
    collider_table *table = &world->collider_table;
    size_t count = world->colliders.count;
    if (count == 0) {
        return MPMRT_OK;
    }
    pile points = PILE_OF(float[4]);
    mpmrt_status status = table->has_points ? MPMRT_OK : load_points(world, &points);
    pile_free(&points);
    row *rows = NULL;
    TRY(status);
    TRY(buffer_reserve(&table->rows, count * sizeof(row)));
    TRY(buffer_reserve(&table->upload, count * sizeof(row)));
    TRY(find_kernels(world));
    TRY(allocate_rows(world, &rows));
    for (size_t i = 0; i < count; i++) {
        const collider *collider = world->colliders.items[i];
        fill_row(collider, &rows[i]);
        memcpy(rows[i].sums, collider->held_sums, with_held_sums ? sizeof rows[i].sums : 0);
    }
    buffer_write(&table->upload, 0, count * sizeof(row), rows);
    buffer_copy(&table->rows, 0, &table->upload, 0, count * sizeof(row));
    free(rows);
    kernel_set(table->mover, "moving", false);
    kernel_run_groups(table->mover, 1);
    return MPMRT_OK;
}

/* ---- Moving ---------------------------------------------------------------------------------- */

void colliders_prepare(world *world, double dt, double impulse_unit) {
    const collider_table *table = &world->collider_table;
    const settings *settings = &world->settings;
    if (world->colliders.count == 0) {
        return;
    }
    kernel_set(table->mover, "moving", true);
    kernel_set(table->mover, "dt", dt);
    kernel_set(table->mover, "exact_dt", dt);
    kernel_set(table->mover, "impulse_unit", impulse_unit);
    kernel_set_all(table->mover, "gravity", settings->gravity.at);
    if (table->point_count == 0) {
        return;
    }
    double friction[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        wall wall = settings->walls[face];
        friction[face] = wall.kind == WALL_STICKY ? STICKY_FRICTION : wall.friction;
        friction[face] = is_solid(wall) ? friction[face] : -1;
    }
    kernel_bind(table->finder, "touch_list", &table->touches);
    kernel_bind(table->finder, "surface_points", &table->points);
    kernel_set(table->finder, "point_count", dt > 0 ? (double)table->point_count : 0);
    kernel_set_all(table->finder, "face_friction", friction);
}

void colliders_move(world *world) {
    const collider_table *table = &world->collider_table;
    if (world->colliders.count == 0) {
        return;
    }
    if (table->point_count > 0) {
        kernel_run(table->finder, table->point_count);
    }
    kernel_run_groups(table->mover, 1);
}

/* ---- Reading back ---------------------------------------------------------------------------- */

static mpmrt_status visit_rows(world *world, void (*visit)(collider *, const row *)) {
    row *rows = NULL;
    if (world->colliders.count == 0) {
        return MPMRT_OK;
    }
    TRY(allocate_rows(world, &rows));
    buffer_read(&world->collider_table.rows, 0, world->colliders.count * sizeof(row), rows);
    for (size_t i = 0; i < world->colliders.count; i++) {
        visit(world->colliders.items[i], &rows[i]);
    }
    free(rows);
    return MPMRT_OK;
}

static void hold_row(collider *collider, const row *row) {
    memcpy(collider->held_sums, row->sums, sizeof row->sums);
}

mpmrt_status colliders_hold(world *world) {
    return visit_rows(world, hold_row);
}

static void keep_row(collider *collider, const row *row) {
    world *world = collider->world;
    collider_state *state = &collider->state;
    course *course = &state->course;
    vector impulse = {{row->impulse[0], row->impulse[1], row->impulse[2]}};
    memcpy(course->position.at, row->position, sizeof course->position.at);
    memcpy(course->rotation.at, row->rotation, sizeof row->rotation);
    memcpy(course->velocity.at, row->velocity, sizeof course->velocity.at);
    memcpy(course->spin.at, row->spin, sizeof course->spin.at);
    course->angle = row->position[3];
    course->moving_left = row->velocity[3];
    course->turning_left = row->spin[3];
    course->load = row->impulse[3];
    state->impulse = vector_add_scaled(state->impulse, 1, impulse);
    state->twist =
        vector_add_scaled(state->twist, 1, (vector){{row->twist[0], row->twist[1], row->twist[2]}});
    state->given = vector_subtract(state->given, impulse);
    ledger_add(&world->ledger, collider->role == ROLE_WALL ? FROM_WALLS : FROM_COLLIDERS,
               (amount){0, vector_scale(impulse, -1)});
}

mpmrt_status colliders_keep(world *world, double seconds) {
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider_state *state = &((collider *)world->colliders.items[i])->state;
        if (world->collider_table.means_are_over) {
            state->impulse = state->twist = (vector){0};
            state->span = 0;
        }
        state->span += seconds;
    }
    world->collider_table.means_are_over = false;
    return visit_rows(world, keep_row);
}

mpmrt_status colliders_clear_inside(world *world, size_t first_collider, uint32_t first_id,
                                    size_t *removed) {
    uint32_t marked = 0;
    kernel *kernel = NULL;
    *removed = 0;
    if (first_collider >= world->colliders.count || world->particles.count == 0) {
        return MPMRT_OK;
    }
    TRY(ledger_before_change(world));
    TRY(particles_reserve_spare(&world->particles));
    TRY(colliders_load(world, false));
    TRY(buffer_reserve(&world->scratch, sizeof marked));
    TRY(world_kernel(world, "sim/mark_inside.comp", "", &kernel));
    buffer_clear(&world->scratch);
    kernel_bind(kernel, "outcome", &world->scratch);
    kernel_set(kernel, "first_id", first_id);
    kernel_set(kernel, "first_collider", (double)first_collider);
    kernel_run(kernel, world->particles.count);
    buffer_read(&world->scratch, 0, sizeof marked, &marked);
    *removed = marked;
    world->health.removed += marked;
    return marked > 0 ? world->solver_class->compact(world->solver) : MPMRT_OK;
}
