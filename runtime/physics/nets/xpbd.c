#include "physics/nets/xpbd.h"

#include <stdio.h>

#include "physics/air/air.h"
#include "rigid/moving_walls.h"

/* The pairs of steps between two sorts, and a bin's width in fixed-point units. */
enum { ROUND_PAIRS = 4, BIN_WIDTH = 16 };

/* The threads for each knot; see physics/nets/team.glsl. */
static size_t team_size(const xpbd *xpbd) {
    enum { FULL_GPU = 1 << 16 }; /* the knots that fill it with a thread each */
    return xpbd->pool.base.world->gpu->has_cpu_shaders || xpbd->pool.counts[KNOTS] > FULL_GPU ? 1
                                                                                              : 16;
}

static size_t group_size(const xpbd *xpbd) {
    return xpbd->pool.base.world->gpu->has_cpu_shaders ? 64 : 256;
}

static size_t team_groups(const xpbd *xpbd) {
    return (team_size(xpbd) * xpbd->pool.counts[KNOTS] + group_size(xpbd) - 1) / group_size(xpbd);
}

static mpmrt_status find_kernel(xpbd *xpbd, const char *path, const char *defines, const bins *bins,
                                kernel **found) {
    static const char *const blocks[XPBD_BUFFERS] = {"net_results", "spring_sums", "air_impulses",
                                                     "glyph_list"};
    world *world = xpbd->pool.base.world;
    TRY(world_kernel(world, path, defines, found));
    kernel *kernel = *found;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        kernel_offer_buffer(kernel, blocks[i], &xpbd->buffers[i]);
    }
    nets_bind(&xpbd->pool, kernel);
    kernel_set(kernel, "seconds", xpbd->plan.seconds);
    kernel_set(kernel, "contact_time", xpbd->plan.contact_time);
    kernel_offer(kernel, "ahead", xpbd->pool.ahead);
    kernel_offer(kernel, "total_mass", xpbd->plan.total_mass);
    if (bins) {
        double length = vector_largest(bounds_size(world->settings.domain));
        bins_bind(bins, kernel);
        kernel_set(kernel, "farthest", fmin(length / bins->frame.unit, 0x1p30));
    }
    return MPMRT_OK;
}

mpmrt_status xpbd_kernel(xpbd *xpbd, const char *path, const bins *bins, kernel **found) {
    return find_kernel(xpbd, path, "", bins, found);
}

enum { DEFINES_SIZE = 80 };

static void write_team_defines(const xpbd *xpbd, int stage, char defines[DEFINES_SIZE]) {
    snprintf(defines, DEFINES_SIZE, "#define TEAM %zu\n#define GROUP_SIZE %zu\n#define STAGE %d\n",
             team_size(xpbd), group_size(xpbd), relay_variant(&xpbd->relay, stage));
}

static mpmrt_status team_kernel(xpbd *xpbd, const char *path, int stage, const bins *bins,
                                kernel **found) {
    char defines[DEFINES_SIZE];
    write_team_defines(xpbd, stage, defines);
    return find_kernel(xpbd, path, defines, bins, found);
}

void xpbd_request_kernels(const system_state *system) {
    world *world = system->world;
    char defines[DEFINES_SIZE];
    if (system->parts.count == 0) {
        return;
    }
    for (int stage = NET_STEP; stage >= NET_BROAD_PHASE; stage--) {
        write_team_defines((const xpbd *)system, stage, defines);
        world_request(world, "physics/nets/step.comp", defines);
    }
    if (air_of(world)) {
        world_request(world, "physics/nets/air_drag.comp", defines);
    }
    if (world->particles.count > 0) {
        world_request(world, "physics/nets/springs.comp", "");
    }
    world_request(world, "physics/nets/begin.comp", "");
}

/* Of a knot's springs to particles. */
static double widest_reach(const xpbd *xpbd) {
    return xpbd->plan.widest_spacing + CONTACT_MARGIN * xpbd->pool.base.world->settings.dx;
}

/* The bins are wide enough for contact between knots, and for the springs to any particles. */
static mpmrt_status sort_knots(xpbd *xpbd, bins *bins) {
    bool has_particles = xpbd->pool.base.world->particles.count > 0;
    double reach = fmax(1.5 * xpbd->plan.widest_spacing, has_particles ? widest_reach(xpbd) : 0);
    size_t count = xpbd->pool.counts[KNOTS];
    double span = fmax(ceil(pow(4.0 * (double)count, 1.0 / bins->dimension)), 4);
    kernel *kernel = NULL;
    bins->frame = (bin_frame){.width = {BIN_WIDTH, BIN_WIDTH, BIN_WIDTH},
                              .span = {span, span, span},
                              .unit = reach / BIN_WIDTH};
    TRY(bins_reserve(bins, count));
    TRY(xpbd_kernel(xpbd, "physics/nets/begin.comp", bins, &kernel));
    kernel_set(kernel, "is_first_round", bins == &xpbd->at_start);
    kernel_run(kernel, count);
    return bins_sort(bins, bins->frame, count, xpbd->plan.knots);
}

/* ---- Particles and air ----------------------------------------------------------------------- */

static mpmrt_status run_springs(xpbd *xpbd, bool has_moved) {
    kernel *kernel = NULL;
    TRY(xpbd_kernel(xpbd, "physics/nets/springs.comp", &xpbd->at_start, &kernel));
    kernel_set(kernel, "has_moved", has_moved);
    kernel_set(kernel, "widest_reach", widest_reach(xpbd));
    kernel_set(kernel, "span", xpbd->plan.span);
    kernel_set(kernel, "owed", xpbd->pool.ahead);
    kernel_run(kernel, xpbd->pool.base.world->particles.count);
    return MPMRT_OK;
}

static mpmrt_status meet_particles(xpbd *xpbd) {
    size_t each = sizeof(wide_int[3 + 9]); /* a push and a damper, in 3D */
    TRY(buffer_reserve(&xpbd->buffers[SPRING_SUMS], xpbd->pool.counts[KNOTS] * each));
    return run_springs(xpbd, false);
}

static mpmrt_status meet_air(xpbd *xpbd, const air *air) {
    size_t faces = (size_t)air->world->settings.dimension * air_plane_size(air);
    kernel *kernel = NULL;
    TRY(buffer_reserve(&xpbd->buffers[AIR_IMPULSES], faces * sizeof(wide_int)));
    TRY(team_kernel(xpbd, "physics/nets/air_drag.comp", 0, NULL, &kernel));
    air_bind(air, kernel);
    kernel_set(kernel, "air_density", air->values.density);
    kernel_set(kernel, "air_mass", air_cell_mass(air));
    for (int is_second = 0; is_second <= 1; is_second++) {
        kernel_set(kernel, "is_second", is_second);
        kernel_run(kernel, is_second ? faces : team_size(xpbd) * xpbd->pool.counts[KNOTS]);
    }
    return MPMRT_OK;
}

/* ---- Steps ----------------------------------------------------------------------------------- */

static mpmrt_status step_kernel(xpbd *xpbd, int stage, const bins *bins, double step,
                                kernel **found) {
    const world *world = xpbd->pool.base.world;
    const settings *settings = &world->settings;
    double friction[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        friction[face] = wall_friction(standing_wall(world, face));
    }
    TRY(team_kernel(xpbd, "physics/nets/step.comp", stage, bins, found));
    kernel_set(*found, "step_time", step);
    kernel_set(*found, "longest_step", xpbd->plan.longest_step);
    kernel_set_all(*found, "gravity", settings->gravity.at);
    kernel_set_all(*found, "domain_size", bounds_size(settings->domain).at);
    kernel_set_all(*found, "face_friction", friction);
    return MPMRT_OK;
}

/* Takes the steps between two sorts. They come in pairs, so that the motions end where they began.
 */
static mpmrt_status take_round(xpbd *xpbd, double step, int first, int end) {
    const bins *bins = first > 0 ? &xpbd->latest : &xpbd->at_start;
    bool has_springs = first == 0 && xpbd->pool.base.world->particles.count > 0;
    kernel *broad_phase = NULL;
    kernel *stepper = NULL;
    TRY(first > 0 ? sort_knots(xpbd, &xpbd->latest) : MPMRT_OK);
    TRY(step_kernel(xpbd, NET_BROAD_PHASE, bins, step, &broad_phase));
    TRY(step_kernel(xpbd, NET_STEP, bins, step, &stepper));
    relay_add(&xpbd->relay, broad_phase, (phase){NET_BROAD_PHASE, has_springs, team_groups(xpbd)});
    for (int n = 2 * first; n < 2 * end; n++) {
        relay_add(&xpbd->relay, stepper, (phase){NET_STEP, n, team_groups(xpbd)});
    }
    relay_finish(&xpbd->relay);
    return MPMRT_OK;
}

static mpmrt_status begin(xpbd *xpbd, net_results *results, size_t size) {
    world *world = xpbd->pool.base.world;
    *results = (net_results){0};
    for (size_t i = 0; i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        results->loads[i].id = collider->role == ROLE_COLLIDER ? collider->id : 0;
    }
    TRY(buffer_grow(&xpbd->pool.buffers[MOTIONS],
                    2 * xpbd->pool.counts[KNOTS] * sizeof(knot_motion)));
    TRY(buffer_reserve(&xpbd->buffers[SPRING_SUMS], 0)); /* the steps bind it in any case */
    TRY(relay_reserve(&xpbd->relay));
    TRY(buffer_reserve(&xpbd->buffers[NET_RESULTS], sizeof *results));
    buffer_write(&xpbd->buffers[NET_RESULTS], 0, size, results);
    return sort_knots(xpbd, &xpbd->at_start);
}

mpmrt_status xpbd_advance(xpbd *xpbd, net_results *results) {
    world *world = xpbd->pool.base.world;
    const interval_plan *plan = &xpbd->plan;
    size_t size = offsetof(net_results, loads) + world->colliders.count * sizeof *results->loads;
    double pairs = ceil(plan->seconds / (2 * plan->longest_step));
    TRY(begin(xpbd, results, size));
    TRY(world->particles.count > 0 ? meet_particles(xpbd) : MPMRT_OK);
    TRY(air_of(world) ? meet_air(xpbd, air_of(world)) : MPMRT_OK);
    for (int first = 0; first < (int)pairs; first += ROUND_PAIRS) {
        TRY(take_round(xpbd, plan->seconds / (2 * pairs), first,
                       (int)fmin(first + ROUND_PAIRS, pairs)));
    }
    TRY(world->particles.count > 0 ? run_springs(xpbd, true) : MPMRT_OK);
    buffer_read(&xpbd->buffers[NET_RESULTS], 0, size, results);
    return MPMRT_OK;
}
