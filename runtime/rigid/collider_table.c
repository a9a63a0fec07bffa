#include "rigid/collider_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "particles/balance.h"

enum { MAX_SURFACE_POINTS = 600 }; /* on one collider */

/* The table on the host, in one allocation: a row for each collider, then poses by substep. */
typedef struct host_table {
    collider_row *rows;
    collider_pose *poses;
    size_t row_bytes, pose_bytes;
} host_table;

/* The caller frees `rows`. */
static mpmrt_status allocate_table(const world *world, int64_t substep_count, host_table *host) {
    size_t count = world->colliders.count;
    host->row_bytes = count * sizeof(collider_row);
    host->pose_bytes = count * (size_t)substep_count * sizeof(collider_pose);
    host->rows = calloc(1, host->row_bytes + host->pose_bytes);
    host->poses = host->rows ? (collider_pose *)(host->rows + count) : NULL;
    return host->rows ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
}

/* ---- Filling --------------------------------------------------------------------------------- */

/* Splits each of four numbers into a pair of floats (numerics/pair.glsl). */
static void put_pairs(float4 to[2], vector xyz, double w) {
    for (int i = 0; i < 4; i++) {
        double value = i < 3 ? xyz.at[i] : w;
        to[0][i] = (float)value;
        to[1][i] = (float)(value - to[0][i]);
    }
}

/* An infinite w, such as a plane's radius, becomes a huge number. */
static void put_floats(float to[4], vector xyz, double w) {
    for (int i = 0; i < 4; i++) {
        to[i] = (float)(i < 3 ? xyz.at[i] : fmin(w, 1e30));
    }
}

static vector unlocked(const properties *properties, int first) {
    vector axes = {0};
    for (int axis = 0; axis < 3; axis++) {
        axes.at[axis] = !(properties->locks >> (first + axis) & 1);
    }
    return axes;
}

/* Stores the Cholesky factor of the covariance of a solid's points, by columns. */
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

/* The force and the torque of nets and air, which count in what a script reads as `force`. */
static vector coupled_force(const collider_state *state) {
    return vector_add_scaled(state->nets_force, 1, state->drag);
}

static vector coupled_torque(const collider_state *state) {
    return vector_add_scaled(state->nets_torque, 1, state->drag_torque);
}

static uint32_t flags_of(const collider *collider) {
    const properties *properties = &collider->state.properties;
    return (collider->role == ROLE_SINK ? IS_SINK : 0U) | (is_free(properties) ? IS_FREE : 0U) |
           (is_thin(collider) ? IS_THIN : 0U) | (collider->role == ROLE_WALL ? IS_WALL : 0U) |
           (properties->sticky || properties->holds_on ? HOLDS_ON : 0U) |
           (properties->keep_particles ? KEEPS_PARTICLES : 0U);
}

static void fill_body(const collider *collider, collider_row *row) {
    const collider_state *state = &collider->state;
    const properties *properties = &state->properties;
    const kinematics *kinematics = &state->kinematics;
    put_pairs(row->position, kinematics->position, kinematics->angle);
    const double *turn = kinematics->rotation.at;
    put_pairs(row->rotation, (vector){{turn[0], turn[1], turn[2]}}, turn[3]);
    put_pairs(row->velocity, kinematics->velocity, kinematics->load);
    put_pairs(row->spin, kinematics->spin, 0);
    put_pairs(row->wind_impulse, state->from_winds, 0);
    double inertia[3][3];
    collider_inertia(collider, inertia);
    for (int i = 0; i < 3; i++) {
        put_floats(row->inertia[i], (vector){{inertia[i][0], inertia[i][1], inertia[i][2]}}, 0);
    }
    put_spread(row->spread, &collider->solid, collider->world->settings.dimension);
    put_floats(row->may_move, unlocked(properties, 0),
               1 / (properties->density * collider->solid.volume));
    put_floats(row->may_turn, unlocked(properties, FIRST_TURNING_LOCK), 0);
    vector force = vector_add_scaled(state->magnetic_force, 1, coupled_force(state));
    vector torque = vector_add_scaled(state->magnetic_torque, 1, coupled_torque(state));
    put_floats(row->force, vector_add_scaled(properties->applied_force, 1, force), 0);
    put_floats(row->torque, vector_add_scaled(properties->applied_torque, 1, torque), 0);
    put_floats(row->pivot, vector_subtract(properties->pivot, anchor_of(properties)), 0);
}

/* A free body's drift is a guess; a solver stops at the substep at which it proves too short. */
static void fill_row(const collider *collider, double seconds, collider_row *row) {
    const properties *properties = &collider->state.properties;
    double drift = collider_speed(collider) * seconds;
    if (is_free(properties)) {
        fill_body(collider, row);
        drift = 1.5 * drift + 0.5 * collider->world->settings.dx;
    }
    put_floats(row->center, vector_scale(anchor_of(properties), -1), collider_reach(collider));
    put_floats(row->color, properties->color, properties->opacity);
    put_floats(row->period, collider_period(collider), 0);
    memcpy(row->region, collider->region->key, sizeof row->region);
    row->flags = flags_of(collider);
    row->friction =
        (float)fmin(properties->sticky ? INFINITY : properties->friction, STICKY_FRICTION);
    row->arm = (float)collider_arm(collider);
    row->drift = (float)drift;
    row->temperature = (float)fmax(properties->temperature, 0);
}

static void fill_poses(kinematics kinematics, substeps next, size_t stride, collider_pose *pose) {
    for (int64_t substep = 0; substep <= next.count; substep++, pose += stride) {
        for (int axis = 0; axis < 3; axis++) {
            vector unit = {{axis == 0, axis == 1, axis == 2}};
            put_floats(pose->rotation[axis], quaternion_turn(kinematics.rotation, unit), 0);
        }
        put_floats(pose->position, kinematics.position, 0);
        put_floats(pose->linear, kinematics.velocity, 0);
        put_floats(pose->angular, kinematics.spin, 0);
        kinematics_advance(&kinematics, next.dt);
    }
}

static mpmrt_status add_points(collider *collider, size_t index, dynarray *points) {
    if (!collider->surface.data) {
        TRY(measure_surface(collider->world, collider->region->shape, MAX_SURFACE_POINTS,
                            &collider->surface));
    }
    for (size_t i = 0; i < collider->surface.count; i++) {
        vector x = vector_subtract(array_vector(&collider->surface, i), collider->solid.centroid);
        float point[4];
        put_floats(point, x, (double)index);
        dynarray_add(points, point);
    }
    return dynarray_check(points, collider->world->errors);
}

/* Uploads the points at which rigid contacts are sought. `points` is room for them. */
static mpmrt_status load_points(world *world, dynarray *points) {
    collider_table *table = world->collider_table;
    table->has_bodies = false;
    FOR_EACH(const collider, each, &world->colliders) {
        table->has_bodies |= is_free(&each->state.properties);
    }
    for (size_t i = 0; table->has_bodies && i < world->colliders.count; i++) {
        collider *collider = world->colliders.items[i];
        bool is_bounded = collider->role == ROLE_COLLIDER && isfinite(collider->radius);
        TRY(is_bounded ? add_points(collider, i, points) : MPMRT_OK);
    }
    if (table->has_bodies) {
        TRY(buffer_reserve(&table->points, points->count * points->item_size));
        size_t slots = points->count * CONTACTS_PER_POINT + 1; /* the first holds the count */
        TRY(buffer_reserve(&table->contacts, slots * sizeof(rigid_contact)));
        buffer_write(&table->points, 0, points->count * points->item_size, points->items);
    }
    table->point_count = points->count;
    table->has_points = true;
    return MPMRT_OK;
}

static void bind_winds(const collider_table *table, kernel *kernel) {
    double values[MAX_WINDS][4] = {0};
    double keys[MAX_WINDS][2] = {0};
    for (size_t i = 0; i < table->wind_count; i++) {
        const wind *wind = &table->winds[i];
        memcpy(values[i], wind->velocity.at, sizeof wind->velocity.at);
        values[i][3] = wind->drag;
        for (int word = 0; word < 2; word++) {
            keys[i][word] = wind->region ? wind->region->key[word] : NO_REGION;
        }
    }
    kernel_set_all(kernel, "winds", values[0]);
    kernel_set_all(kernel, "wind_regions", keys[0]);
}

enum { DEFINES_SIZE = 64 };

static void write_defines(const world *world, char defines[DEFINES_SIZE]) {
    bool is_large = world->colliders.count > 64 || !world->gpu->software;
    snprintf(defines, DEFINES_SIZE, "#define GROUP_SIZE %d\n#define WINDS %zu", is_large ? 256 : 64,
             world->collider_table->wind_count);
}

void colliders_request_kernels(const system_state *system) {
    world *world = system->world;
    bool has_bodies = false;
    FOR_EACH(const collider, each, &world->colliders) {
        has_bodies |= is_free(&each->state.properties);
    }
    if (has_bodies) {
        char defines[DEFINES_SIZE];
        write_defines(world, defines);
        world_request(world, "rigid/move_bodies.comp", defines);
        world_request(world, "rigid/find_contacts.comp", "");
    }
}

/* Finds the kernels of the free bodies, and gives those bodies their first poses. */
static mpmrt_status pose_bodies(world *world) {
    collider_table *table = world->collider_table;
    char defines[DEFINES_SIZE];
    write_defines(world, defines);
    TRY(world_kernel(world, "rigid/move_bodies.comp", defines, &table->move_bodies));
    TRY(world_kernel(world, "rigid/find_contacts.comp", "", &table->find_contacts));
    kernel_bind(table->move_bodies, "contact_list", &table->contacts);
    bind_winds(table, table->move_bodies);
    kernel_set(table->move_bodies, "moving", false);
    kernel_run_groups(table->move_bodies, 1);
    return MPMRT_OK;
}

static mpmrt_status upload(collider_table *table, const host_table *host) {
    TRY(buffer_reserve(&table->rows, host->row_bytes));
    TRY(buffer_reserve(&table->poses, host->pose_bytes));
    buffer_write(&table->rows, 0, host->row_bytes, host->rows);
    buffer_write(&table->poses, 0, host->pose_bytes, host->poses);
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
    host_table host;
    TRY(allocate_table(world, next.count + 1, &host));
    for (size_t i = 0; i < count; i++) {
        const collider *collider = world->colliders.items[i];
        fill_row(collider, next.dt * (double)next.count, &host.rows[i]);
        fill_poses(collider->state.kinematics, next, count, &host.poses[i]);
        if (with_held_sums) {
            memcpy(host.poses[i].sums, collider->held_sums, sizeof collider->held_sums);
        }
    }
    status = upload(table, &host);
    free(host.rows);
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
    kernel_set(table->move_bodies, "moving", true);
    kernel_set(table->move_bodies, "dt", dt);
    kernel_offer_binary64(table->move_bodies, "exact_dt", (vector){{dt}});
    kernel_offer_binary64(table->move_bodies, "gravity_gain", vector_scale(settings->gravity, dt));
    kernel_set(table->move_bodies, "impulse_unit", impulse_unit / cell_volume(settings));
    kernel_set_all(table->move_bodies, "gravity", settings->gravity.at);
    double friction[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        friction[face] = wall_friction(settings->walls[face]);
    }
    kernel_bind(table->find_contacts, "contact_list", &table->contacts);
    kernel_bind(table->find_contacts, "surface_points", &table->points);
    kernel_set(table->find_contacts, "point_count", dt > 0 ? (double)table->point_count : 0);
    kernel_set_all(table->find_contacts, "face_friction", friction);
}

void colliders_move(world *world, int64_t substep) {
    const collider_table *table = world->collider_table;
    if (table->has_bodies) {
        kernel_set(table->find_contacts, "pose_substep", (double)substep);
        kernel_set(table->move_bodies, "pose_substep", (double)substep);
        kernel_run(table->find_contacts, table->point_count);
        kernel_run_groups(table->move_bodies, 1);
    }
}

/* ---- Reading back ---------------------------------------------------------------------------- */

/* The caller frees `rows`, which is NULL if there are no colliders. */
static mpmrt_status download(const world *world, int64_t substep_count, host_table *host) {
    const collider_table *table = world->collider_table;
    if (world->colliders.count == 0) {
        return MPMRT_OK;
    }
    TRY(allocate_table(world, substep_count, host));
    buffer_read(&table->rows, 0, table->has_bodies ? host->row_bytes : 0, host->rows);
    buffer_read(&table->poses, 0, host->pose_bytes, host->poses);
    return MPMRT_OK;
}

mpmrt_status colliders_hold(world *world) {
    host_table host = {0};
    TRY(download(world, 1, &host));
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider *collider = world->colliders.items[i];
        memcpy(collider->held_sums, host.poses[i].sums, sizeof collider->held_sums);
    }
    free(host.rows);
    return MPMRT_OK;
}

void colliders_convert_held(world *world, double impulse_unit) {
    double factor = world->collider_table->impulse_unit / impulse_unit;
    world->collider_table->impulse_unit = impulse_unit;
    FOR_EACH(collider, each, &world->colliders) {
        for (int k = SUM_IMPULSE; k < SUM_LOAD; k++) {
            each->held_sums[k] = llround(factor * (double)each->held_sums[k]);
        }
    }
}

static void accumulate(vector *sum, vector term) {
    *sum = vector_add_scaled(*sum, 1, term);
}

/* Adds one substep's impulses to the collider's totals, and their reaction to the ledger. */
static void keep_sums(collider *collider, const collider_pose *pose, double dt) {
    world *world = collider->world;
    collider_state *state = &collider->state;
    double unit = world->collider_table->impulse_unit;
    vector own_pivot = vector_subtract(state->properties.pivot, anchor_of(&state->properties));
    vector impulse = {0};
    vector moment = {0};
    vector to_pivot = {0};
    int64_t sums[COLLIDER_SUMS];
    memcpy(sums, pose->sums, sizeof sums);
    for (int axis = 0; axis < 3; axis++) {
        const float *x = pose->rotation[axis];
        impulse.at[axis] = unit * (double)sums[SUM_IMPULSE + axis];
        moment.at[axis] = unit * world->settings.dx * (double)sums[SUM_ANGULAR_IMPULSE + axis];
        to_pivot = vector_add_scaled(to_pivot, own_pivot.at[axis], (vector){{x[0], x[1], x[2]}});
    }
    moment = vector_subtract(moment, vector_cross(to_pivot, impulse));
    accumulate(&state->impulse, vector_add_scaled(impulse, dt, coupled_force(state)));
    accumulate(&state->angular_impulse, vector_add_scaled(moment, dt, coupled_torque(state)));
    state->impulse_seconds += dt;
    state->from_air = vector_add_scaled(state->from_air, dt, state->drag);
    state->momentum_given = vector_subtract(state->momentum_given, impulse);
    ledger_add(&world->ledger, collider->role == ROLE_WALL ? FROM_WALLS : FROM_COLLIDERS,
               (amount){0, vector_scale(impulse, -1)});
}

/* A number that the GPU has not changed keeps the bits that a pair of floats lacks. */
static void take_pair(const float4 from[2], int i, double *value) {
    float high = (float)*value;
    if (from[0][i] != high || from[1][i] != (float)(*value - high)) {
        *value = (double)from[0][i] + from[1][i];
    }
}

static void take_pairs(const float4 from[2], int count, double *values) {
    for (int i = 0; i < count; i++) {
        take_pair(from, i, &values[i]);
    }
}

static void keep_winds(collider_state *state, const collider_row *row) {
    vector total = state->from_winds;
    take_pairs(row->wind_impulse, 3, total.at);
    vector moment = {{row->wind_moment[0], row->wind_moment[1], row->wind_moment[2]}};
    accumulate(&state->impulse, vector_subtract(total, state->from_winds));
    accumulate(&state->angular_impulse, moment);
    state->from_winds = total;
}

static void keep_kinematics(collider *collider, const collider_row *row, substeps taken) {
    kinematics *kinematics = &collider->state.kinematics;
    if (!is_free(&collider->state.properties)) {
        for (int64_t substep = 0; substep < taken.count; substep++) {
            kinematics_advance(kinematics, taken.dt);
        }
        return;
    }
    take_pairs(row->position, 3, kinematics->position.at);
    take_pairs(row->rotation, 4, kinematics->rotation.at);
    take_pairs(row->velocity, 3, kinematics->velocity.at);
    take_pairs(row->spin, 3, kinematics->spin.at);
    take_pair(row->position, 3, &kinematics->angle);
    take_pair(row->velocity, 3, &kinematics->load);
    keep_winds(&collider->state, row);
}

mpmrt_status colliders_keep(world *world, substeps taken) {
    size_t count = world->colliders.count;
    int64_t substep_count = taken.count > 0 ? taken.count : 1;
    host_table host = {0};
    TRY(download(world, substep_count, &host));
    for (size_t i = 0; i < count; i++) {
        collider *collider = world->colliders.items[i];
        if (world->collider_table->restarts_means) {
            collider->state.impulse = collider->state.angular_impulse = (vector){0};
            collider->state.impulse_seconds = 0;
        }
        for (size_t substep = 0; substep < (size_t)substep_count; substep++) {
            keep_sums(collider, &host.poses[substep * count + i], taken.dt);
        }
        keep_kinematics(collider, &host.rows[i], taken);
    }
    world->collider_table->restarts_means = false;
    free(host.rows);
    return MPMRT_OK;
}
