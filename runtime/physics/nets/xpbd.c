#include "physics/nets/xpbd.h"

#include "physics/air/air.h"
#include "rigid/moving_walls.h"

/* The pairs of steps between two sorts, and a bin's width in fixed-point units. */
enum { ROUND_PAIRS = 4, BIN_WIDTH = 16 };

mpmrt_status xpbd_kernel(xpbd *xpbd, const char *path, const bins *bins, kernel **found) {
    static const char *const blocks[XPBD_BUFFERS] = {"next_motions", "net_results", "spring_sums",
                                                     "air_impulses", "glyph_list"};
    world *world = xpbd->pool.base.world;
    TRY(world_kernel(world, path, "", found));
    kernel *kernel = *found;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        kernel_offer_buffer(kernel, blocks[i], &xpbd->buffers[i]);
    }
    nets_bind(&xpbd->pool, kernel);
    kernel_set(kernel, "seconds", xpbd->plan.seconds);
    kernel_set(kernel, "contact_time", xpbd->plan.contact_time);
    kernel_offer(kernel, "since", xpbd->pool.ahead);
    kernel_offer(kernel, "total_mass", xpbd->plan.total_mass);
    if (bins) {
        double length = vector_largest(bounds_size(world->settings.domain));
        bins_bind(bins, kernel);
        kernel_set(kernel, "farthest", fmin(length / bins->frame.unit, 0x1p30));
    }
    return MPMRT_OK;
}

static mpmrt_status over_knots(xpbd *xpbd, const char *path, const bins *bins) {
    kernel *kernel = NULL;
    TRY(xpbd_kernel(xpbd, path, bins, &kernel));
    kernel_run(kernel, xpbd->pool.counts[KNOTS]);
    return MPMRT_OK;
}

static mpmrt_status sort_knots(xpbd *xpbd, bins *bins, double reach) {
    size_t count = xpbd->pool.counts[KNOTS];
    double span = fmax(ceil(pow(4.0 * (double)count, 1.0 / bins->dimension)), 4);
    bins->frame = (bin_frame){.width = {BIN_WIDTH, BIN_WIDTH, BIN_WIDTH},
                              .span = {span, span, span},
                              .unit = reach / BIN_WIDTH};
    TRY(bins_reserve(bins, count));
    TRY(over_knots(xpbd, "physics/nets/bin.comp", bins));
    return bins_sort(bins, bins->frame, count, xpbd->plan.knots);
}

/* ---- Particles and air ----------------------------------------------------------------------- */

static mpmrt_status run_springs(xpbd *xpbd, bool has_moved) {
    kernel *kernel = NULL;
    TRY(xpbd_kernel(xpbd, "physics/nets/springs.comp", &xpbd->at_start, &kernel));
    kernel_set(kernel, "has_moved", has_moved);
    kernel_set(kernel, "span", xpbd->plan.span);
    kernel_set(kernel, "owed", xpbd->pool.ahead);
    kernel_run(kernel, xpbd->pool.base.world->particles.count);
    return MPMRT_OK;
}

static mpmrt_status meet_particles(xpbd *xpbd) {
    double margin = CONTACT_MARGIN * xpbd->pool.base.world->settings.dx;
    size_t each = sizeof(wide_int[3 + 9]); /* a push and a damper, in 3D */
    TRY(buffer_reserve(&xpbd->buffers[SPRING_SUMS], xpbd->pool.counts[KNOTS] * each));
    TRY(sort_knots(xpbd, &xpbd->at_start, xpbd->plan.widest_spacing + margin));
    TRY(run_springs(xpbd, false));
    return over_knots(xpbd, "physics/nets/take_springs.comp", NULL);
}

static mpmrt_status meet_air(xpbd *xpbd, const air *air) {
    size_t faces = (size_t)air->world->settings.dimension * air_plane_size(air);
    kernel *kernel = NULL;
    TRY(buffer_reserve(&xpbd->buffers[AIR_IMPULSES], faces * sizeof(wide_int)));
    TRY(xpbd_kernel(xpbd, "physics/nets/air_drag.comp", NULL, &kernel));
    air_bind(air, kernel);
    kernel_set(kernel, "air_density", air->values.density);
    kernel_set(kernel, "air_mass", air_cell_mass(air));
    for (int is_second = 0; is_second <= 1; is_second++) {
        kernel_set(kernel, "is_second", is_second);
        kernel_run(kernel, is_second ? faces : xpbd->pool.counts[KNOTS]);
    }
    return MPMRT_OK;
}

/* ---- Steps ----------------------------------------------------------------------------------- */

/* Sorts the knots, and takes pairs of steps, so that the motions end in the pool's own buffer. */
static mpmrt_status take_round(xpbd *xpbd, double step, int64_t first, int64_t end) {
    const world *world = xpbd->pool.base.world;
    const settings *settings = &world->settings;
    const buffer *motions[2] = {&xpbd->pool.buffers[MOTIONS], &xpbd->buffers[NEXT_MOTIONS]};
    kernel *kernel = NULL;
    double friction[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        friction[face] = wall_friction(standing_wall(world, face));
    }
    TRY(sort_knots(xpbd, &xpbd->latest, 1.5 * xpbd->plan.widest_spacing));
    TRY(over_knots(xpbd, "physics/nets/broad_phase.comp", &xpbd->latest));
    TRY(xpbd_kernel(xpbd, "physics/nets/step.comp", &xpbd->latest, &kernel));
    kernel_set(kernel, "step_time", step);
    kernel_set(kernel, "longest_step", xpbd->plan.longest_step);
    kernel_set_all(kernel, "gravity", settings->gravity.at);
    kernel_set_all(kernel, "domain_size", bounds_size(settings->domain).at);
    kernel_set_all(kernel, "face_friction", friction);
    for (int64_t n = 2 * first; n < 2 * end; n++) {
        kernel_bind(kernel, "knot_motions", motions[n % 2]);
        kernel_bind(kernel, "next_motions", motions[1 - n % 2]);
        kernel_set(kernel, "since", xpbd->pool.ahead + step * (double)n);
        kernel_run(kernel, xpbd->pool.counts[KNOTS]);
    }
    return MPMRT_OK;
}

static mpmrt_status begin(xpbd *xpbd, net_results *results, size_t size) {
    world *world = xpbd->pool.base.world;
    *results = (net_results){0};
    for (size_t i = 0; i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        results->loads[i].id = collider->role == ROLE_COLLIDER ? collider->id : 0;
    }
    TRY(buffer_reserve(&xpbd->buffers[NEXT_MOTIONS],
                       xpbd->pool.counts[KNOTS] * sizeof(knot_motion)));
    TRY(buffer_reserve(&xpbd->buffers[NET_RESULTS], sizeof *results));
    TRY(buffer_reserve(&world->scratch, sizeof *results));
    buffer_write(&world->scratch, 0, size, results);
    buffer_copy(&xpbd->buffers[NET_RESULTS], 0, &world->scratch, 0, size);
    return over_knots(xpbd, "physics/nets/begin.comp", NULL);
}

mpmrt_status xpbd_advance(xpbd *xpbd, net_results *results) {
    world *world = xpbd->pool.base.world;
    const interval_plan *plan = &xpbd->plan;
    size_t size = offsetof(net_results, loads) + world->colliders.count * sizeof *results->loads;
    double pairs = ceil(plan->seconds / (2 * plan->longest_step));
    TRY(begin(xpbd, results, size));
    TRY(world->particles.count > 0 ? meet_particles(xpbd) : MPMRT_OK);
    TRY(air_of(world) ? meet_air(xpbd, air_of(world)) : MPMRT_OK);
    for (int64_t first = 0; first < (int64_t)pairs; first += ROUND_PAIRS) {
        TRY(take_round(xpbd, plan->seconds / (2 * pairs), first,
                       (int64_t)fmin((double)(first + ROUND_PAIRS), pairs)));
    }
    TRY(world->particles.count > 0 ? run_springs(xpbd, true) : MPMRT_OK);
    buffer_read(&xpbd->buffers[NET_RESULTS], 0, size, results);
    return MPMRT_OK;
}
