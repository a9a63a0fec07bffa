#include "physics/nets/passes.h"

#include "physics/air/air.h"
#include "rigid/moving_walls.h"

/* The pairs of steps between two sorts, and the steps of a coordinate in a bin. */
enum { ROUND_PAIRS = 4, BIN_WIDTH = 16 };

mpmrt_status xpbd_kernel(xpbd *xpbd, const char *path, kernel **found) {
    static const char *const blocks[XPBD_BUFFERS] = {"next_motions", "turn_gauges", "knot_sums",
                                                     "air_impulses", "mark_list"};
    world *world = xpbd->pool.base.world;
    const turn_plan *plan = &xpbd->plan;
    TRY(world_kernel(world, path, "", found));
    kernel *kernel = *found;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        kernel_bind(kernel, blocks[i], &xpbd->buffers[i]);
    }
    nets_bind(pool_of(world), kernel);
    kernel_set(kernel, "seconds", plan->seconds);
    kernel_set(kernel, "span", plan->span);
    kernel_set(kernel, "owed", pool_of(world)->ahead);
    kernel_set(kernel, "since", pool_of(world)->ahead);
    kernel_set(kernel, "contact_time", plan->contact_time);
    kernel_set(kernel, "total_mass", plan->total_mass);
    return MPMRT_OK;
}

static mpmrt_status searching_kernel(xpbd *xpbd, const char *path, const bins *bins,
                                     kernel **found) {
    double length = vector_largest(bounds_size(xpbd->pool.base.world->settings.domain));
    TRY(xpbd_kernel(xpbd, path, found));
    bins_bind(bins, *found);
    kernel_set(*found, "farthest", fmin(length / bins->frame.unit, 0x1p30));
    return MPMRT_OK;
}

static mpmrt_status over_knots(xpbd *xpbd, const char *path, const bins *bins) {
    kernel *kernel = NULL;
    TRY(bins ? searching_kernel(xpbd, path, bins, &kernel) : xpbd_kernel(xpbd, path, &kernel));
    kernel_run(kernel, pool_of(xpbd->pool.base.world)->counts[KNOTS]);
    return MPMRT_OK;
}

static mpmrt_status sort_knots(xpbd *xpbd, bins *bins, double reach) {
    size_t count = pool_of(xpbd->pool.base.world)->counts[KNOTS];
    double span = fmax(ceil(pow(4.0 * (double)count, 1.0 / bins->dimension)), 4);
    bins->frame = (bin_frame){.width = {BIN_WIDTH, BIN_WIDTH, BIN_WIDTH},
                              .span = {span, span, span},
                              .unit = reach / BIN_WIDTH};
    TRY(bins_reserve(bins, count));
    TRY(over_knots(xpbd, "physics/nets/enlist.comp", bins));
    return bins_sort(bins, bins->frame, count, xpbd->plan.knots);
}

/* ---- What they meet -------------------------------------------------------------------------- */

static mpmrt_status press(xpbd *xpbd, bool has_moved) {
    kernel *kernel = NULL;
    TRY(searching_kernel(xpbd, "physics/nets/press.comp", &xpbd->at_start, &kernel));
    kernel_set(kernel, "has_moved", has_moved);
    kernel_run(kernel, xpbd->pool.base.world->particles.count);
    return MPMRT_OK;
}

static mpmrt_status meet_particles(xpbd *xpbd) {
    const world *world = xpbd->pool.base.world;
    TRY(buffer_reserve(&xpbd->buffers[KNOT_SUMS],
                       pool_of(world)->counts[KNOTS] * sizeof(int64_t[12])));
    TRY(sort_knots(xpbd, &xpbd->at_start, xpbd->plan.widest + world->settings.dx / 2));
    TRY(press(xpbd, false));
    return over_knots(xpbd, "physics/nets/gather.comp", NULL);
}

static mpmrt_status meet_air(xpbd *xpbd, const air *air) {
    const world *world = xpbd->pool.base.world;
    size_t faces = (size_t)world->settings.dimension * air_plane_size(air);
    kernel *kernel = NULL;
    TRY(buffer_reserve(&xpbd->buffers[AIR_IMPULSES], faces * sizeof(int64_t)));
    TRY(xpbd_kernel(xpbd, "physics/nets/drag.comp", &kernel));
    air_bind(air, kernel);
    kernel_set(kernel, "air_density", air->state.values.density);
    kernel_set(kernel, "air_mass", air_cell_mass(air));
    for (int is_second = 0; is_second <= 1; is_second++) {
        kernel_set(kernel, "is_second", is_second);
        kernel_run(kernel, is_second ? faces : pool_of(world)->counts[KNOTS]);
    }
    return MPMRT_OK;
}

/* ---- Steps ----------------------------------------------------------------------------------- */

/* They come in pairs, so that the motions end where they began. */
static mpmrt_status take_round(xpbd *xpbd, double step, int64_t first, int64_t end) {
    const world *world = xpbd->pool.base.world;
    const settings *settings = &world->settings;
    const buffer *motions[2] = {&pool_of(world)->buffers[MOTIONS], &xpbd->buffers[NEXT_MOTIONS]};
    kernel *kernel = NULL;
    double friction[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        friction[face] = wall_friction(standing_wall(world, face));
    }
    TRY(sort_knots(xpbd, &xpbd->lately, 1.5 * xpbd->plan.widest));
    TRY(over_knots(xpbd, "physics/nets/crowd.comp", &xpbd->lately));
    TRY(searching_kernel(xpbd, "physics/nets/step.comp", &xpbd->lately, &kernel));
    kernel_set(kernel, "step_time", step);
    kernel_set(kernel, "longest_step", xpbd->plan.longest_step);
    kernel_set_all(kernel, "gravity", settings->gravity.at);
    kernel_set_all(kernel, "domain_size", bounds_size(settings->domain).at);
    kernel_set_all(kernel, "face_friction", friction);
    for (int64_t n = 2 * first; n < 2 * end; n++) {
        kernel_bind(kernel, "knot_motions", motions[n % 2]);
        kernel_bind(kernel, "next_motions", motions[1 - n % 2]);
        kernel_set(kernel, "since", pool_of(world)->ahead + step * (double)n);
        kernel_run(kernel, pool_of(world)->counts[KNOTS]);
    }
    return MPMRT_OK;
}

static mpmrt_status begin(xpbd *xpbd, turn_gauges *gauges, size_t size) {
    world *world = xpbd->pool.base.world;
    *gauges = (turn_gauges){0};
    for (size_t i = 0; i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        gauges->loads[i].id = collider->role == ROLE_COLLIDER ? collider->id : 0;
    }
    TRY(buffer_reserve(&xpbd->buffers[NEXT_MOTIONS],
                       pool_of(world)->counts[KNOTS] * sizeof(knot_motion)));
    TRY(buffer_reserve(&xpbd->buffers[TURN_GAUGES], sizeof *gauges));
    TRY(buffer_reserve(&world->scratch, sizeof *gauges));
    buffer_write(&world->scratch, 0, size, gauges);
    buffer_copy(&xpbd->buffers[TURN_GAUGES], 0, &world->scratch, 0, size);
    return over_knots(xpbd, "physics/nets/begin.comp", NULL);
}

mpmrt_status xpbd_take_turn(xpbd *xpbd, turn_gauges *gauges) {
    world *world = xpbd->pool.base.world;
    const turn_plan *plan = &xpbd->plan;
    size_t size = offsetof(turn_gauges, loads) + world->colliders.count * sizeof *gauges->loads;
    double pairs = ceil(plan->seconds / (2 * plan->longest_step));
    TRY(begin(xpbd, gauges, size));
    TRY(world->particles.count > 0 ? meet_particles(xpbd) : MPMRT_OK);
    TRY(air_of(world) ? meet_air(xpbd, air_of(world)) : MPMRT_OK);
    for (int64_t first = 0; first < (int64_t)pairs; first += ROUND_PAIRS) {
        TRY(take_round(xpbd, plan->seconds / (2 * pairs), first,
                       (int64_t)fmin((double)(first + ROUND_PAIRS), pairs)));
    }
    TRY(world->particles.count > 0 ? press(xpbd, true) : MPMRT_OK);
    buffer_read(&xpbd->buffers[TURN_GAUGES], 0, size, gauges);
    return MPMRT_OK;
}
