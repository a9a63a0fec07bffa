#include "rigid/collider_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/dynarray.h"
#include "particles/balance.h"

/* As in rigid/collider.glsl and rigid/touch.glsl. */
enum { IS_SINK = 1, IS_FREE = 2, IS_THIN = 4, HOLDS_ON = 8, KEEPS_PARTICLES = 16, IS_WALL = 32 };
enum { TOUCHES_PER_POINT = 3, TOUCH_BYTES = 64, MOST_POINTS = 600 /* on one body */ };
static const double ENDLESS = 1e30;

typedef struct row {
    double position[4], rotation[4], velocity[4], spin[4], blown[4];
    float blown_twist[4], inertia[3][4], mobility[3][4], spread[3][4];
    float may_move[4], may_turn[4], force[4], torque[4], pivot[4], middle[4], color[4], lap[4];
    uint32_t region[2], flags;
    float friction, arm, drift, travelled, temperature;
} row;

typedef struct pose {
    float turn[3][4], at[4], linear[4], angular[4];
    uint64_t sums[COLLIDER_SUMS];
} pose;

void collider_table_init(system_state *system) {
    collider_table *table = system->world->collider_table = (collider_table *)system;
    table->rows = table->poses = table->points = table->touches = table->upload =
        world_buffer(system->world, "colliders");
}

mpmrt_status collider_table_bind(system_state *system, kernel *kernel) {
    const collider_table *table = (collider_table *)system;
    kernel_offer_buffer(kernel, "collider_table", &table->rows);
    kernel_offer_buffer(kernel, "collider_poses", &table->poses);
    kernel_offer(kernel, "pose_substep", 0);
    kernel_offer(kernel, "collider_count", (double)system->world->colliders.count);
    return MPMRT_OK;
}

void collider_table_free(collider_table *table) {
    buffer *all[] = {&table->rows, &table->poses, &table->points, &table->touches, &table->upload};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_release(all[i]);
    }
}

/* The table on the host: a row for each collider, then their poses substep by substep. */
typedef struct sheet {
    row *rows;
    pose *poses;
    size_t row_bytes, pose_bytes;
} sheet;

/* Free its rows. */
static mpmrt_status sheet_for(const world *world, int64_t substep_count, sheet *sheet) {
    size_t count = world->colliders.count;
    sheet->row_bytes = count * sizeof(row);
    sheet->pose_bytes = count * (size_t)substep_count * sizeof(pose);
    sheet->rows = calloc(1, sheet->row_bytes + sheet->pose_bytes);
    sheet->poses = sheet->rows ? (pose *)(sheet->rows + count) : NULL;
    return sheet->rows ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
}

/* ---- Filling --------------------------------------------------------------------------------- */

static void put_doubles(double to[4], vector xyz, double w) {
    memcpy(to, xyz.at, sizeof xyz.at);
    to[3] = w;
}

static void put_floats(float to[4], vector xyz, double w) {
    for (int i = 0; i < 4; i++) {
        to[i] = (float)(i < 3 ? xyz.at[i] : fmin(w, ENDLESS));
    }
}

static vector unlocked(const properties *properties, int first) {
    vector axes = {0};
    for (int axis = 0; axis < 3; axis++) {
        axes.at[axis] = !(properties->locks >> (first + axis) & 1);
    }
    return axes;
}

static void put_inertia(float to[3][4], const collider *collider) {
    double inertia[3][3];
    collider_inertia(collider, inertia);
    for (int i = 0; i < 3; i++) {
        put_floats(to[i], (vector){{inertia[i][0], inertia[i][1], inertia[i][2]}}, 0);
    }
}

/* Cholesky's factor of the covariance of its points, by columns. */
static void put_spread(float to[3][4], const solid *solid, int dimension) {
    vector columns[3] = {0};
    for (int j = 0; j < dimension; j++) {
        vector left = {0};
        for (int i = j; i < dimension; i++) {
            left.at[i] = solid->spread[i][j] / solid->volume;
            for (int k = 0; k < j; k++) {
                left.at[i] -= columns[k].at[i] * columns[k].at[j];
            }
        }
        columns[j] = vector_scale(left, left.at[j] > 0 ? 1 / sqrt(left.at[j]) : 0);
        put_floats(to[j], columns[j], 0);
    }
}

/* Of nets and the air, which count in its `force`. */
static vector outer_force(const collider_state *state) {
    return vector_add_scaled(state->tug, 1, state->drag);
}

static vector outer_torque(const collider_state *state) {
    return vector_add_scaled(state->tug_torque, 1, state->drag_torque);
}

static uint32_t flags_of(const collider *collider) {
    const properties *properties = &collider->state.properties;
    return (collider->role == ROLE_SINK ? IS_SINK : 0U) | (is_free(properties) ? IS_FREE : 0U) |
           (collider->is_thin ? IS_THIN : 0U) | (collider->role == ROLE_WALL ? IS_WALL : 0U) |
           (properties->sticky || properties->holds_on ? HOLDS_ON : 0U) |
           (properties->keep_particles ? KEEPS_PARTICLES : 0U);
}

static void fill_body(const collider *collider, row *row) {
    const properties *properties = &collider->state.properties;
    const kinematics *kinematics = &collider->state.kinematics;
    put_doubles(row->position, kinematics->position, kinematics->angle);
    memcpy(row->rotation, kinematics->rotation.at, sizeof row->rotation);
    put_doubles(row->velocity, kinematics->velocity, kinematics->load);
    put_doubles(row->spin, kinematics->spin, 0);
    put_doubles(row->blown, collider->state.from_winds, 0);
    put_inertia(row->inertia, collider);
    put_spread(row->spread, &collider->solid, collider->world->settings.dimension);
    put_floats(row->may_move, unlocked(properties, 0),
               1 / (properties->density * collider->solid.volume));
    put_floats(row->may_turn, unlocked(properties, FIRST_TURNING_LOCK), 0);
    const collider_state *state = &collider->state;
    vector force = vector_add_scaled(state->pull, 1, outer_force(state));
    vector torque = vector_add_scaled(state->pull_torque, 1, outer_torque(state));
    put_floats(row->force, vector_add_scaled(properties->applied_force, 1, force), 0);
    put_floats(row->torque, vector_add_scaled(properties->applied_torque, 1, torque), 0);
    put_floats(row->pivot, vector_subtract(properties->pivot, anchor_of(properties)), 0);
}

/* A free body's drift is a guess; a solver stops at the substep at which it proves too short. */
static void fill_row(const collider *collider, double seconds, row *row) {
    const properties *properties = &collider->state.properties;
    vector anchor = anchor_of(properties);
    double drift = collider_speed(collider) * seconds;
    if (is_free(properties)) {
        fill_body(collider, row);
        drift = 1.5 * drift + 0.5 * collider->world->settings.dx;
    }
    put_floats(row->middle, vector_scale(anchor, -1), collider_reach(collider));
    put_floats(row->color, properties->color, properties->opacity);
    put_floats(row->lap, collider_lap(collider), 0);
    memcpy(row->region, collider->region->key, sizeof row->region);
    row->flags = flags_of(collider);
    row->friction =
        (float)fmin(properties->sticky ? INFINITY : properties->friction, STICKY_FRICTION);
    row->arm = (float)collider_arm(collider);
    row->drift = (float)drift;
    row->temperature = (float)fmax(properties->temperature, 0);
}

static void fill_poses(kinematics kinematics, substeps next, size_t stride, pose *pose) {
    for (int64_t substep = 0; substep <= next.count; substep++, pose += stride) {
        for (int axis = 0; axis < 3; axis++) {
            vector unit = {{axis == 0, axis == 1, axis == 2}};
            put_floats(pose->turn[axis], quaternion_turn(kinematics.rotation, unit), 0);
        }
        put_floats(pose->at, kinematics.position, 0);
        put_floats(pose->linear, kinematics.velocity, 0);
        put_floats(pose->angular, kinematics.spin, 0);
        kinematics_advance(&kinematics, next.dt);
    }
}

static mpmrt_status add_points(collider *collider, size_t place, dynarray *points) {
    if (!collider->surface.data) {
        TRY(measure_surface(collider->world, collider->region->shape, MOST_POINTS,
                            &collider->surface));
    }
    for (size_t i = 0; i < collider->surface.count; i++) {
        float point[4];
        put_floats(point,
                   vector_subtract(array_vector(&collider->surface, i), collider->solid.centroid),
                   (double)place);
        dynarray_add(points, point);
    }
    return dynarray_check(points, collider->world->errors);
}

static mpmrt_status load_points(world *world, dynarray *points) {
    collider_table *table = world->collider_table;
    table->has_bodies = false;
    for (size_t i = 0; i < world->colliders.count; i++) {
        table->has_bodies |=
            is_free(&((const collider *)world->colliders.items[i])->state.properties);
    }
    for (size_t i = 0; table->has_bodies && i < world->colliders.count; i++) {
        collider *collider = world->colliders.items[i];
        bool has_corners = collider->role == ROLE_COLLIDER && isfinite(collider->radius);
        TRY(has_corners ? add_points(collider, i, points) : MPMRT_OK);
    }
    if (table->has_bodies) {
        TRY(buffer_reserve(&table->points, points->count * points->item_size));
        TRY(buffer_reserve(&table->touches, (points->count * TOUCHES_PER_POINT + 1) * TOUCH_BYTES));
        buffer_write(&table->points, 0, points->count * points->item_size, points->items);
    }
    table->point_count = points->count;
    table->has_points = true;
    return MPMRT_OK;
}

static void bind_winds(const collider_table *table, kernel *kernel) {
    const double EVERYWHERE = UINT32_MAX; /* as in rigid/winds.glsl */
    double values[MAX_WINDS][4] = {0};
    double keys[MAX_WINDS][2] = {0};
    for (size_t i = 0; i < table->wind_count; i++) {
        const wind *wind = &table->winds[i];
        put_doubles(values[i], wind->velocity, wind->drag);
        for (int word = 0; word < 2; word++) {
            keys[i][word] = wind->region ? wind->region->key[word] : EVERYWHERE;
        }
    }
    kernel_set_all(kernel, "winds", values[0]);
    kernel_set_all(kernel, "wind_regions", keys[0]);
}

static mpmrt_status pose_bodies(world *world) {
    collider_table *table = world->collider_table;
    bool is_large = world->colliders.count > 64 || !world->gpu->software;
    char defines[64];
    snprintf(defines, sizeof defines, "#define GROUP_SIZE %d\n#define WINDS %zu",
             is_large ? 256 : 64, table->wind_count);
    TRY(world_kernel(world, "rigid/move_bodies.comp", defines, &table->mover));
    TRY(world_kernel(world, "rigid/find_touches.comp", "", &table->finder));
    kernel_bind(table->mover, "touch_list", &table->touches);
    bind_winds(table, table->mover);
    kernel_set(table->mover, "moving", false);
    kernel_run_groups(table->mover, 1);
    return MPMRT_OK;
}

static mpmrt_status upload(collider_table *table, const sheet *sheet) {
    TRY(buffer_reserve(&table->rows, sheet->row_bytes));
    TRY(buffer_reserve(&table->poses, sheet->pose_bytes));
    TRY(buffer_reserve(&table->upload, sheet->row_bytes + sheet->pose_bytes));
    buffer_write(&table->upload, 0, sheet->row_bytes + sheet->pose_bytes, sheet->rows);
    buffer_copy(&table->rows, 0, &table->upload, 0, sheet->row_bytes);
    buffer_copy(&table->poses, 0, &table->upload, sheet->row_bytes, sheet->pose_bytes);
    return MPMRT_OK;
}

mpmrt_status colliders_load(world *world, substeps next, bool with_held_sums) {
    collider_table *table = world->collider_table;
    size_t count = world->colliders.count;
    dynarray points = DYNARRAY_OF(float[4]);
    mpmrt_status status = table->has_points ? MPMRT_OK : load_points(world, &points);
    dynarray_free(&points);
    if (status || count == 0) {
        return status;
    }
    sheet sheet;
    TRY(sheet_for(world, next.count + 1, &sheet));
    for (size_t i = 0; i < count; i++) {
        const collider *collider = world->colliders.items[i];
        fill_row(collider, next.dt * (double)next.count, &sheet.rows[i]);
        fill_poses(collider->state.kinematics, next, count, &sheet.poses[i]);
        if (with_held_sums) {
            memcpy(sheet.poses[i].sums, collider->held_sums, sizeof collider->held_sums);
        }
    }
    status = upload(table, &sheet);
    free(sheet.rows);
    return !status && table->has_bodies ? pose_bodies(world) : status;
}

/* ---- Moving ---------------------------------------------------------------------------------- */

void colliders_prepare(world *world, double dt, double impulse_unit) {
    collider_table *table = world->collider_table;
    const settings *settings = &world->settings;
    table->impulse_unit = impulse_unit;
    if (!table->has_bodies) {
        return;
    }
    kernel_set(table->mover, "moving", true);
    kernel_set(table->mover, "dt", dt);
    kernel_set(table->mover, "exact_dt", dt);
    kernel_set(table->mover, "impulse_unit", impulse_unit);
    kernel_set_all(table->mover, "gravity", settings->gravity.at);
    double friction[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        friction[face] = wall_friction(settings->walls[face]);
    }
    kernel_bind(table->finder, "touch_list", &table->touches);
    kernel_bind(table->finder, "surface_points", &table->points);
    kernel_set(table->finder, "point_count", dt > 0 ? (double)table->point_count : 0);
    kernel_set_all(table->finder, "face_friction", friction);
}

void colliders_move(world *world, int64_t substep) {
    const collider_table *table = world->collider_table;
    if (table->has_bodies) {
        kernel_set(table->finder, "pose_substep", (double)substep);
        kernel_set(table->mover, "pose_substep", (double)substep);
        kernel_run(table->finder, table->point_count);
        kernel_run_groups(table->mover, 1);
    }
}

/* ---- Reading back ---------------------------------------------------------------------------- */

static mpmrt_status download(const world *world, int64_t substep_count, sheet *sheet) {
    const collider_table *table = world->collider_table;
    TRY(sheet_for(world, substep_count, sheet));
    buffer_read(&table->rows, 0, table->has_bodies ? sheet->row_bytes : 0, sheet->rows);
    buffer_read(&table->poses, 0, sheet->pose_bytes, sheet->poses);
    return MPMRT_OK;
}

mpmrt_status colliders_hold(world *world) {
    sheet sheet = {0};
    TRY(world->colliders.count > 0 ? download(world, 1, &sheet) : MPMRT_OK);
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider *collider = world->colliders.items[i];
        memcpy(collider->held_sums, sheet.poses[i].sums, sizeof collider->held_sums);
    }
    free(sheet.rows);
    return MPMRT_OK;
}

void colliders_convert_held(world *world, double impulse_unit) {
    enum { IMPULSES_AND_TWISTS = 6 };
    double factor = world->collider_table->impulse_unit / impulse_unit;
    world->collider_table->impulse_unit = impulse_unit;
    for (size_t i = 0; i < world->colliders.count; i++) {
        uint64_t *sums = ((collider *)world->colliders.items[i])->held_sums;
        for (int k = 0; k < IMPULSES_AND_TWISTS; k++) {
            sums[k] = (uint64_t)llround(factor * (double)(int64_t)sums[k]);
        }
    }
}

static void enter_sums(collider *collider, const pose *pose, double dt) {
    world *world = collider->world;
    collider_state *state = &collider->state;
    double unit = world->collider_table->impulse_unit;
    vector own_pivot = vector_subtract(state->properties.pivot, anchor_of(&state->properties));
    vector impulse = {0};
    vector twist = {0};
    vector to_pivot = {0};
    for (int axis = 0; axis < 3; axis++) {
        const float *turn = pose->turn[axis];
        impulse.at[axis] = unit * (double)(int64_t)pose->sums[axis];
        twist.at[axis] = unit * world->settings.dx * (double)(int64_t)pose->sums[3 + axis];
        to_pivot =
            vector_add_scaled(to_pivot, own_pivot.at[axis], (vector){{turn[0], turn[1], turn[2]}});
    }
    twist = vector_subtract(twist, vector_cross(to_pivot, impulse));
    state->impulse =
        vector_add_scaled(state->impulse, 1, vector_add_scaled(impulse, dt, outer_force(state)));
    state->twist =
        vector_add_scaled(state->twist, 1, vector_add_scaled(twist, dt, outer_torque(state)));
    state->span += dt;
    state->from_air = vector_add_scaled(state->from_air, dt, state->drag);
    state->given = vector_subtract(state->given, impulse);
    ledger_add(&world->ledger, collider->role == ROLE_WALL ? FROM_WALLS : FROM_COLLIDERS,
               (amount){0, vector_scale(impulse, -1)});
}

static void enter_winds(collider_state *state, const row *row) {
    vector blown = {{row->blown[0], row->blown[1], row->blown[2]}};
    vector twist = {{row->blown_twist[0], row->blown_twist[1], row->blown_twist[2]}};
    state->impulse =
        vector_add_scaled(state->impulse, 1, vector_subtract(blown, state->from_winds));
    state->twist = vector_add_scaled(state->twist, 1, twist);
    state->from_winds = blown;
}

static void keep_kinematics(collider *collider, const row *row, substeps taken) {
    kinematics *kinematics = &collider->state.kinematics;
    if (!is_free(&collider->state.properties)) {
        for (int64_t substep = 0; substep < taken.count; substep++) {
            kinematics_advance(kinematics, taken.dt);
        }
        return;
    }
    memcpy(kinematics->position.at, row->position, sizeof kinematics->position.at);
    memcpy(kinematics->rotation.at, row->rotation, sizeof row->rotation);
    memcpy(kinematics->velocity.at, row->velocity, sizeof kinematics->velocity.at);
    memcpy(kinematics->spin.at, row->spin, sizeof kinematics->spin.at);
    kinematics->angle = row->position[3];
    kinematics->load = row->velocity[3];
    enter_winds(&collider->state, row);
}

mpmrt_status colliders_keep(world *world, substeps taken) {
    size_t count = world->colliders.count;
    int64_t substep_count = taken.count > 0 ? taken.count : 1;
    sheet sheet = {0};
    TRY(count > 0 ? download(world, substep_count, &sheet) : MPMRT_OK);
    for (size_t i = 0; i < count; i++) {
        collider *collider = world->colliders.items[i];
        if (world->collider_table->means_are_over) {
            collider->state.impulse = collider->state.twist = (vector){0};
            collider->state.span = 0;
        }
        for (size_t substep = 0; substep < (size_t)substep_count; substep++) {
            enter_sums(collider, &sheet.poses[substep * count + i], taken.dt);
        }
        keep_kinematics(collider, &sheet.rows[i], taken);
    }
    world->collider_table->means_are_over = false;
    free(sheet.rows);
    return MPMRT_OK;
}

static bool any_removes(const world *world, size_t first) {
    for (size_t i = first; i < world->colliders.count; i++) {
        if (!(flags_of(world->colliders.items[i]) & (IS_SINK | KEEPS_PARTICLES))) {
            return true;
        }
    }
    return false;
}

mpmrt_status colliders_clear_inside(world *world, size_t first_collider, size_t first_row,
                                    size_t *removed) {
    uint32_t marked = 0;
    kernel *kernel = NULL;
    *removed = 0;
    if (!any_removes(world, first_collider) || world->particles.count == 0) {
        return MPMRT_OK;
    }
    TRY(ledger_before_change(world));
    TRY(colliders_load(world, (substeps){0}, false));
    TRY(buffer_reserve(&world->scratch, sizeof marked));
    TRY(world_kernel(world, "rigid/mark_inside.comp", "", &kernel));
    buffer_clear(&world->scratch);
    kernel_bind(kernel, "outcome", &world->scratch);
    kernel_set(kernel, "first_row", (double)first_row);
    kernel_set(kernel, "first_collider", (double)first_collider);
    kernel_set(kernel, "marking", false);
    kernel_run(kernel, world->particles.count - first_row);
    buffer_read(&world->scratch, 0, sizeof marked, &marked);
    if (marked == 0) {
        return MPMRT_OK;
    }
    TRY(particles_back_up(&world->particles));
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
