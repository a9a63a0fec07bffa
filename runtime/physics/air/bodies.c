#include "physics/air/bodies.h"

#include <stdlib.h>

#include "physics/air/response.h"

enum { LOAD_KINDS = BY_DIRECTION + 1 };
enum { GPU_SLICES = 16 }; /* the work groups that share a collider's box of cells */
_Static_assert(sizeof(body_row) == 224, "a body_row has std430's stride");

struct air_bodies {
    body_row rows[MAX_COLLIDERS];
    response responses[MAX_COLLIDERS];
    float loads[LOAD_KINDS * MAX_COLLIDERS * GPU_SLICES][6];
    kernel *load_kernel, *term_kernel;
};

static size_t slice_count(const world *world) {
    return world->gpu->has_cpu_shaders ? 1 : GPU_SLICES;
}

static void upload(air_flow *flow) {
    size_t size = flow->base.world->colliders.count * sizeof(body_row);
    buffer_write(&flow->buffers[AIR_BODIES], 0, size, flow->bodies->rows);
}

/* ---- Placing --------------------------------------------------------------------------------- */

/* The margin holds the cells that a thin wall blocks, and the faces that a small body samples. */
static body_row row_of(const collider *collider, const air *air) {
    const double MARGIN = 2;
    body_row row = {.size = {1, 1, 1}, .is_small = is_small(collider, air)};
    vector arm = anchor_to_centroid(collider);
    vector lap = collider_period(collider);
    for (int axis = 0; axis < air->world->settings.dimension; axis++) {
        double middle = collider->state.kinematics.position.at[axis] + arm.at[axis];
        bool wraps = lap.at[axis] > 0;
        middle -= wraps ? lap.at[axis] * floor(middle / lap.at[axis]) : 0;
        double first = floor((middle - collider->radius) / air->spacing[axis]) - MARGIN;
        double last = ceil((middle + collider->radius) / air->spacing[axis]) + MARGIN;
        double cells = air->cells[axis];
        first = wraps ? fmax(first, -cells) : fmin(fmax(first, 0), cells);
        last = wraps ? last : fmin(last, cells);
        row.first[axis] = (int32_t)first;
        row.size[axis] = (int32_t)fmin(fmax(last + 1 - first, 0), air->size[axis]);
        row.middle[axis] = (float)arm.at[axis];
    }
    return row;
}

mpmrt_status air_place_bodies(air_flow *flow) {
    const world *world = flow->base.world;
    size_t count = world->colliders.count;
    if (count == 0) {
        return MPMRT_OK;
    }
    flow->bodies = flow->bodies ? flow->bodies : calloc(1, sizeof *flow->bodies);
    if (!flow->bodies) {
        return OUT_OF_MEMORY(world->errors);
    }
    TRY(buffer_reserve(&flow->buffers[AIR_BODIES], count * sizeof(body_row)));
    TRY(buffer_reserve(&flow->buffers[AIR_LOADS],
                       LOAD_KINDS * count * slice_count(world) * sizeof(float[6])));
    for (size_t i = 0; i < count; i++) {
        const collider *collider = world->colliders.items[i];
        flow->bodies->rows[i] =
            collider->role == ROLE_COLLIDER ? row_of(collider, air_of(world)) : (body_row){0};
    }
    upload(flow);
    return MPMRT_OK;
}

/* ---- Loads ----------------------------------------------------------------------------------- */

static void sum_loads(const air_flow *flow, size_t first_kind, size_t kinds) {
    const world *world = flow->base.world;
    kernel *load_kernel = flow->bodies->load_kernel;
    kernel_set(load_kernel, "slice_count", (double)slice_count(world));
    kernel_set(load_kernel, "first_kind", (double)first_kind);
    kernel_set(load_kernel, "kind_count", (double)kinds);
    kernel_run_groups(load_kernel, kinds * world->colliders.count * slice_count(world));
}

static void read_loads(air_flow *flow, size_t first_kind, size_t kinds) {
    const world *world = flow->base.world;
    size_t rows = world->colliders.count * slice_count(world);
    sum_loads(flow, first_kind, kinds);
    buffer_read(&flow->buffers[AIR_LOADS], first_kind * rows * sizeof(float[6]),
                kinds * rows * sizeof(float[6]), flow->bodies->loads[first_kind * rows]);
}

/* Adds up the slices of one collider's load, in kg m/s. */
static spatial load_of(const air_flow *flow, size_t kind, size_t index) {
    const world *world = flow->base.world;
    size_t first = (kind * world->colliders.count + index) * slice_count(world);
    spatial sum = {0};
    for (size_t slice = 0; slice < slice_count(world); slice++) {
        for (int k = 0; k < 6; k++) {
            sum.at[k] += flow->bodies->loads[first + slice][k];
        }
    }
    return spatial_scale(sum, air_cell_mass(air_of(world)));
}

static void add_term(void *user) {
    const air_flow *flow = user;
    kernel *kernel = flow->bodies->term_kernel;
    sum_loads(flow, BY_DIRECTION, 1);
    kernel_set(kernel, "slice_count", (double)slice_count(flow->base.world));
    kernel_run(kernel, air_plane_size(air_of(flow->base.world)));
}

/* ---- Responses ------------------------------------------------------------------------------- */

static void set_change(body_row *row, spatial change) {
    for (int axis = 0; axis < 3; axis++) {
        row->velocity_change[axis] = (float)change.at[axis];
        row->spin_change[axis] = (float)change.at[3 + axis];
    }
}

/* A free body keeps the velocity that it was given while the air first parts around it. */
static bool is_arriving(const collider *collider, const body_row *row) {
    return is_free(&collider->state.properties) && !row->is_small && !collider->state.is_in_flow;
}

/* The air in a large body's cells moves with the body, as an added mass. */
static void meet_large(air_flow *flow, size_t index, double seconds) {
    const world *world = flow->base.world;
    const collider *collider = world->colliders.items[index];
    body_row *row = &flow->bodies->rows[index];
    response *response = &flow->bodies->responses[index];
    spatial_matrix added_mass = {0};
    for (size_t k = 0; world->collider_table->has_bodies && k < 6; k++) {
        added_mass.rows[k] = load_of(flow, k, index);
    }
    spatial lost = load_of(flow, BY_MOMENTUM, index);
    *response = is_arriving(collider, row) ? (struct response){lost}
                                           : response_of(collider, lost, &added_mass);
    for (int k = 0; k < 6; k++) {
        spatial motion = spatial_scale(response->mobility.rows[k], air_cell_mass(air_of(world)));
        for (int j = 0; j < 6; j++) {
            row->mobility[6 * k + j] = (float)motion.at[j];
        }
    }
    set_change(row, response_change(response, collider, seconds));
}

static void meet_small(air_flow *flow, size_t index, double seconds) {
    const world *world = flow->base.world;
    const collider *collider = world->colliders.items[index];
    response *response = &flow->bodies->responses[index];
    spatial sums = load_of(flow, BY_MOMENTUM, index);
    vector masses = angular_part(sums);
    vector velocity = {0};
    double least_mass = INFINITY;
    for (int axis = 0; axis < world->settings.dimension; axis++) {
        velocity.at[axis] = masses.at[axis] > 0 ? sums.at[axis] / masses.at[axis] : 0;
        least_mass = fmin(least_mass, masses.at[axis]);
    }
    *response = response_of_small(collider, velocity, least_mass, seconds);
    spatial impulse = response_impulse(response, collider, seconds);
    for (int axis = 0; least_mass > 0 && axis < world->settings.dimension; axis++) {
        flow->bodies->rows[index].velocity_change[axis] =
            (float)(-impulse.at[axis] / masses.at[axis]);
    }
}

/* Gives the faces the bodies' changes of motion. Along a periodic axis, no side makes up for the
 * momentum that arriving bodies have `taken`, so it is spread over all the air. */
static mpmrt_status follow_bodies(air_flow *flow, vector taken) {
    const air *air = air_of(flow->base.world);
    kernel *kernel = NULL;
    if (!flow->base.world->collider_table->has_bodies) {
        return MPMRT_OK;
    }
    double mass = air_cell_mass(air) * air->cells[0] * air->cells[1] * air->cells[2];
    for (size_t axis = 0; axis < 3; axis++) {
        taken.at[axis] *= air->sides[2 * axis] == SIDE_PERIODIC;
    }
    upload(flow);
    TRY(air_kernel(flow, "physics/air/follow_bodies.comp", &kernel));
    kernel_set_all(kernel, "given_back", vector_scale(taken, 1 / mass).at);
    air_run(flow, kernel, 0);
    return MPMRT_OK;
}

/* With no free body, the solve does not depend on the loads, and they are read after it. */
mpmrt_status air_meet_bodies(air_flow *flow, double seconds, poisson_goal *goal) {
    const world *world = flow->base.world;
    if (world->colliders.count == 0) {
        return MPMRT_OK;
    }
    TRY(air_kernel(flow, "physics/air/loads.comp", &flow->bodies->load_kernel));
    if (!world->collider_table->has_bodies) {
        return MPMRT_OK;
    }
    read_loads(flow, 0, BY_MOMENTUM + 1);
    for (size_t i = 0; i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        bool is_small = flow->bodies->rows[i].is_small;
        (is_small ? meet_small : meet_large)(flow, i, seconds);
        if (is_free(&collider->state.properties) && !is_small && !goal->add_term) {
            TRY(air_kernel(flow, "physics/air/body_term.comp", &flow->bodies->term_kernel));
            goal->add_term = add_term;
            goal->user = flow;
        }
    }
    return follow_bodies(flow, (vector){0});
}

mpmrt_status air_push_bodies(air_flow *flow, double seconds, double lag) {
    world *world = flow->base.world;
    if (world->colliders.count == 0) {
        return MPMRT_OK;
    }
    vector taken = {0};
    bool has_met = world->collider_table->has_bodies;
    read_loads(flow, has_met ? BY_SOLUTION : BY_MOMENTUM, has_met ? 1 : 2);
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider *collider = world->colliders.items[i];
        response *response = &flow->bodies->responses[i];
        if (!has_met) {
            meet_large(flow, i, seconds);
        }
        spatial pressure = load_of(flow, BY_SOLUTION, i);
        response->impulse = spatial_add_scaled(response->impulse, 1, pressure);
        set_change(&flow->bodies->rows[i], spatial_times(&response->mobility, pressure));
        if (is_arriving(collider, &flow->bodies->rows[i])) {
            taken = vector_add_scaled(taken, 1, linear_part(response->impulse));
        } else {
            response_apply(response, collider, seconds, lag);
        }
        collider->state.is_in_flow = true;
    }
    if (world->collider_table->has_bodies) {
        world_touch(world);
    }
    return follow_bodies(flow, taken);
}
