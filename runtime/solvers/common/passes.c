#include "solvers/common/passes.h"

#include <stdio.h>

#include "base/dither.h"
#include "constitutive/liquids.h"
#include "rigid/moving_walls.h"

/* As in solvers/common/work.glsl, for 3D. */
enum { WORK_LANES = 16 };

/* Empty cells around a grid's particles, for their kernels to reach. */
enum { GRID_MARGIN = 3 };

/* llvmpipe would cut the loops short soon after. */
enum { MOST_NEIGHBOURS = 4096 };

/* What a particle and a thin wall may close in a substep, in cells. */
static const double THIN_WALL_TRAVEL = 0.7;

double most_travel(const stepper *stepper) {
    return fmin(stepper->method->most_travel,
                colliders_have_thin(stepper->world) ? THIN_WALL_TRAVEL : INFINITY);
}

double smoothing_radius(const stepper *stepper) {
    return stepper->method->smoothing_radii[stepper->world->settings.dimension - 2];
}

/* ---- Kernels --------------------------------------------------------------------------------- */

static bool has_role(const world *world, bool is_sink) {
    for (size_t i = 0; i < world->colliders.count; i++) {
        if ((((const collider *)world->colliders.items[i])->role == ROLE_SINK) == is_sink) {
            return true;
        }
    }
    return false;
}

static void set_walls(kernel *kernel, const world *world) {
    double friction[MAX_FACES];
    double open[2][3];
    unsigned holding = 0;
    for (int face = 0; face < 2 * world->settings.dimension; face++) {
        wall wall = standing_wall(world, face);
        friction[face] = wall_friction(wall);
        open[face % 2][face / 2] = wall.kind == WALL_OPEN;
        holding |= (unsigned)(wall.kind == WALL_ROLLER || wall.kind == WALL_STICKY) << face;
    }
    kernel_set_all(kernel, "wall_friction", friction);
    kernel_set(kernel, "holding_walls", holding);
    kernel_set_all(kernel, "open_low", open[0]);
    kernel_set_all(kernel, "open_high", open[1]);
}

mpmrt_status stepper_kernel(stepper *stepper, const char *path, const char *defines,
                            kernel **found) {
    world *world = stepper->world;
    const settings *settings = &world->settings;
    const method *method = stepper->method;
    char all[512];
    snprintf(all, sizeof all,
             "#define COLLIDERS %d\n#define SINKS %d\n#define THIN_WALLS %d\n#define HAS_GRID %d\n"
             "#define POLY6 %d\n#define SMOOTHING_RADIUS %.2f\n#define HAS_RESIDENTS %d\n%s\n",
             has_role(world, false), has_role(world, true), colliders_have_thin(world),
             method->scatter != NULL, settings->spline == SPLINE_POLY6, smoothing_radius(stepper),
             stepper->is_guest, defines);
    TRY(world_kernel(world, path, all, found));
    kernel *kernel = *found;
    bins_bind(&stepper->bins, kernel);
    kernel_bind(kernel, "work_lanes", &stepper->work);
    kernel_bind(kernel, "neighbour_lists", &stepper->lists);
    kernel_bind(kernel, "step_status", &stepper->status);
    kernel_bind(kernel, "gauge_bins", &stepper->gauges);
    kernel_set(kernel, "dt", stepper->dt);
    kernel_set(kernel, "cells_per_speed", stepper->dt / settings->dx);
    kernel_set(kernel, "mass_scale", stepper->units.mass);
    kernel_set(kernel, "tally_scale", stepper->units.speed);
    kernel_set(kernel, "point_bits", stepper->point_bits);
    kernel_set(kernel, "face_range", method->face_range);
    set_walls(kernel, world);
    return MPMRT_OK;
}

mpmrt_status stepper_pass(stepper *stepper, const char *path, const char *defines) {
    kernel *kernel = NULL;
    TRY(stepper_kernel(stepper, path, defines, &kernel));
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

/* ---- Sorting --------------------------------------------------------------------------------- */

/* Then the bins are its cells, so they need a margin and cannot be folded. */
static bool needs_grid(const stepper *stepper) {
    return stepper->method->scatter || liquids_of(stepper->world, stepper->is_guest).has_tension;
}

/* Bins begin at multiples of their width, so that no result depends on the bounds. */
static bin_frame frame_for(const stepper *stepper, const readings *bounds) {
    const settings *settings = &stepper->world->settings;
    const lattice *lattice = &settings->lattice;
    double cell = ldexp(1, stepper->point_bits);
    double radius = stepper->method->list_radius;
    double width = radius > 0 ? ceil(radius * cell) + 1 : cell;
    double margin = needs_grid(stepper) ? GRID_MARGIN : 1;
    bin_frame frame = {.span = {1, 1, 1}, .unit = 1 / cell};
    for (int axis = 0; axis < settings->dimension; axis++) {
        double lap = frame.lap[axis] = lattice->period[axis] * lattice->block * cell;
        double first = floor(bounds->lowest[axis] / width) - margin;
        frame.span[axis] = lap > 0 ? floor(lap / width)
                                   : floor(bounds->highest[axis] / width) + margin + 1 - first;
        frame.width[axis] = lap > 0 ? floor(lap / frame.span[axis]) : width;
        frame.origin[axis] = lap > 0 ? lattice->margin * cell : first * width;
    }
    return frame;
}

/* Folds the table over, so that its size follows the particles and not the space between them. */
static void fold(bin_frame *frame, size_t particles) {
    double *span = frame->span;
    while (span[0] * span[1] * span[2] > 2 * (double)particles + 4096) {
        int longest = -1;
        for (int axis = 0; axis < 3; axis++) {
            bool may_fold = frame->lap[axis] == 0 && span[axis] >= 6;
            longest = may_fold && (longest < 0 || span[axis] > span[longest]) ? axis : longest;
        }
        if (longest < 0) {
            return;
        }
        span[longest] = ceil(span[longest] / 2);
    }
}

static mpmrt_status locate(stepper *stepper, double lead, readings *bounds) {
    world *world = stepper->world;
    kernel *kernel = NULL;
    TRY(particles_reserve_spare(&world->particles));
    TRY(bins_reserve(&stepper->bins, world->particles.capacity));
    TRY(gauges_clear(&stepper->gauges));
    TRY(stepper_kernel(stepper, "solvers/common/locate.comp", "", &kernel));
    kernel_set(kernel, "lead", lead / world->settings.dx);
    size_t per_thread = gpu_items_per_thread(world->gpu, world->particles.count);
    kernel_set(kernel, "per_thread", (double)per_thread);
    kernel_run(kernel, (world->particles.count + per_thread - 1) / per_thread);
    *bounds = gauges_read(&stepper->gauges);
    return MPMRT_OK;
}

mpmrt_status pass_sort(stepper *stepper, double lead) {
    particles *particles = &stepper->world->particles;
    readings bounds;
    timer_mark(&stepper->world->timer, "sort", 1);
    TRY(locate(stepper, lead, &bounds));
    if (bounds.kept > 0) {
        bin_frame frame = frame_for(stepper, &bounds);
        if (!needs_grid(stepper)) {
            fold(&frame, bounds.kept);
        }
        TRY(bins_sort(&stepper->bins, frame, particles->count, bounds.kept));
        TRY(stepper_pass(stepper, "solvers/common/move.comp", ""));
    }
    particles_swap(particles);
    particles->count = bounds.kept;
    return MPMRT_OK;
}

/* ---- The others ------------------------------------------------------------------------------ */

mpmrt_status pass_prepare(stepper *stepper) {
    world *world = stepper->world;
    const settings *settings = &world->settings;
    size_t lanes = WORK_LANES - 3 + (size_t)settings->dimension;
    kernel *kernel = NULL;
    timer_mark(&world->timer, "particles", 1);
    TRY(buffer_reserve(&stepper->work, world->particles.capacity * lanes * LANE_BYTES));
    TRY(stepper_kernel(stepper, "solvers/common/prepare.comp", "", &kernel));
    kernel_set_all(kernel, "gravity_gain",
                   vector_scale(settings->gravity, stepper->method->scatter ? 0 : stepper->dt).at);
    kernel_set(kernel, "dither", dither_at(world->steps));
    kernel_set(kernel, "damping_loss", -expm1(-settings->damping * stepper->dt));
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

mpmrt_status pass_list(stepper *stepper) {
    world *world = stepper->world;
    size_t words = stepper->list_words              ? stepper->list_words
                   : world->settings.dimension == 3 ? 18
                                                    : 7;
    timer_mark(&world->timer, "neighbours", 1);
    for (;;) {
        kernel *kernel = NULL;
        TRY(buffer_reserve(&stepper->lists, world->particles.capacity * words * LANE_BYTES));
        TRY(stepper_kernel(stepper, "solvers/common/list.comp", "", &kernel));
        stepper->list_words = words;
        kernel_set(kernel, "list_words", (double)words);
        kernel_set(kernel, "list_radius", stepper->method->list_radius);
        kernel_run(kernel, stepper->bins.count);
        size_t most = gauges_read(&stepper->gauges).most_neighbours;
        if (most < 4 * words) {
            return MPMRT_OK;
        }
        if (most > MOST_NEIGHBOURS) {
            return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                        "at t = %.9g s, a particle has %zu neighbours, and may have %d: particles "
                        "should be dx / 2 = %g m apart",
                        world->time, most, MOST_NEIGHBOURS, world->settings.dx / 2);
        }
        words = most / 4 + 2;
        gauges_clear_neighbours(&stepper->gauges);
    }
}

mpmrt_status pass_pairs(stepper *stepper, bool with_pressure) {
    char defines[32];
    kernel *kernel = NULL;
    snprintf(defines, sizeof defines, "#define WITH_PRESSURE %d", with_pressure);
    timer_mark(&stepper->world->timer, "pair forces", 1);
    TRY(stepper_kernel(stepper, "solvers/common/pairs.comp", defines, &kernel));
    kernel_set(kernel, "artificial_viscosity", stepper->world->settings.artificial_viscosity);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

mpmrt_status pass_finish(stepper *stepper, bool advecting) {
    kernel *kernel = NULL;
    timer_mark(&stepper->world->timer, "particles", 1);
    TRY(stepper_kernel(stepper, "solvers/common/finish.comp", "", &kernel));
    kernel_set(kernel, "advecting", advecting);
    kernel_set(kernel, "most_travel", most_travel(stepper));
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}
