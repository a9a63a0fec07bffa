#include "solvers/common/passes.h"

#include <stdio.h>
#include <string.h>

#include "base/dither.h"
#include "constitutive/liquids.h"
#include "rigid/moving_walls.h"
#include "solvers/common/shared.h"

/* How many cells a particle and a thin wall may approach each other in a substep. */
static const double THIN_WALL_TRAVEL = 0.7;

double most_travel(const stepper *stepper) {
    return fmin(stepper->method->most_travel,
                colliders_have_thin(stepper->world) ? THIN_WALL_TRAVEL : INFINITY);
}

double smoothing_radius(const stepper *stepper) {
    return stepper->method->smoothing_radii[stepper->world->settings.dimension - 2];
}

/* ---- Gauges ---------------------------------------------------------------------------------- */

mpmrt_status gauges_clear(buffer *gauges, int first, int end) {
    const size_t bytes = sizeof(uint32_t[GAUGE_BINS]);
    TRY(buffer_reserve(gauges, GAUGES * bytes));
    buffer_fill(gauges, (size_t)first * bytes, (size_t)(end - first) * bytes, 0);
    return MPMRT_OK;
}

readings gauges_read(const buffer *gauges) {
    uint32_t bins[GAUGES][GAUGE_BINS];
    double all[GAUGES] = {0};
    buffer_read(gauges, 0, sizeof bins, bins);
    for (int gauge = 0; gauge < GAUGES; gauge++) {
        for (int bin = 0; bin < GAUGE_BINS; bin++) {
            double value = bins[gauge][bin];
            all[gauge] = gauge >= GAUGE_MEASURED ? all[gauge] + value : fmax(all[gauge], value);
        }
    }
    float worst = 0;
    memcpy(&worst, &(uint32_t){(uint32_t)all[GAUGE_WORST_ERROR]}, sizeof worst);
    double per_error = 1 / (ERROR_UNITS * fmax(all[GAUGE_MEASURED], 1));
    readings found = {.longest_list = (size_t)all[GAUGE_LONGEST_LIST],
                      .most_neighbours = (size_t)all[GAUGE_MOST_NEIGHBOURS],
                      .neighbours = all[GAUGE_NEIGHBOURS],
                      .worst_error = worst,
                      .mean_error = per_error * all[GAUGE_ERROR],
                      .mean_unsettled = per_error * all[GAUGE_UNSETTLED]};
    return found;
}

/* ---- Kernels --------------------------------------------------------------------------------- */

static bool has_role(const world *world, bool is_sink) {
    FOR_EACH(const struct collider, collider, &world->colliders) {
        if ((collider->role == ROLE_SINK) == is_sink) {
            return true;
        }
    }
    return false;
}

static void offer_walls(kernel *kernel, const world *world) {
    double friction[MAX_FACES];
    double open[2][3];
    unsigned adhesive = 0;
    for (int face = 0; face < 2 * world->settings.dimension; face++) {
        wall wall = standing_wall(world, face);
        friction[face] = wall_friction(wall);
        open[face % 2][face / 2] = wall.kind == WALL_OPEN;
        adhesive |= (unsigned)(wall.kind == WALL_ROLLER || wall.kind == WALL_STICKY) << face;
    }
    kernel_offer_all(kernel, "wall_friction", friction);
    kernel_offer(kernel, "adhesive_walls", adhesive);
    kernel_offer_all(kernel, "open_low", open[0]);
    kernel_offer_all(kernel, "open_high", open[1]);
}

typedef struct switches {
    char text[512];
} switches;

static switches switches_for(const stepper *stepper, const char *defines) {
    const world *world = stepper->world;
    switches all;
    snprintf(all.text, sizeof all.text,
             "#define COLLIDERS %d\n#define SINKS %d\n#define THIN_WALLS %d\n#define HAS_GRID %d\n"
             "#define POLY6 %d\n#define SMOOTHING_RADIUS %.2f\n#define COUPLED %d\n%s\n",
             has_role(world, false), has_role(world, true), colliders_have_thin(world),
             stepper->method->scatter != NULL, world->settings.spline == SPLINE_POLY6,
             smoothing_radius(stepper), stepper->is_coupled, defines);
    return all;
}

void stepper_request(const stepper *stepper, const char *path, const char *defines) {
    world_request(stepper->world, path, switches_for(stepper, defines).text);
}

mpmrt_status stepper_kernel(stepper *stepper, const char *path, const char *defines,
                            kernel **found) {
    world *world = stepper->world;
    const settings *settings = &world->settings;
    double slices[3] = {1, 1, 1};
    slices[settings->dimension - 1] = stepper->slices;
    TRY(world_kernel(world, path, switches_for(stepper, defines).text, found));
    kernel *kernel = *found;
    bins_bind(&stepper->bins, kernel);
    kernel_offer_buffer(kernel, "work_lanes", &stepper->work);
    kernel_offer_buffer(kernel, "neighbour_lists", &stepper->lists);
    kernel_offer_buffer(kernel, "step_status", &stepper->status);
    kernel_offer_buffer(kernel, "gauge_bins", &stepper->gauges);
    kernel_offer_buffer(kernel, "tension_nodes", &stepper->tension);
    kernel_offer(kernel, "dt", stepper->dt);
    kernel_offer(kernel, "cells_per_speed", stepper->dt / settings->dx);
    kernel_offer(kernel, "mass_scale", stepper->units.mass);
    kernel_offer(kernel, "tally_scale", stepper->units.speed);
    kernel_offer(kernel, "point_bits", stepper->point_bits);
    kernel_offer_all(kernel, "bin_slices", slices);
    kernel_offer(kernel, "plane_range", stepper->method->plane_range);
    offer_walls(kernel, world);
    return MPMRT_OK;
}

mpmrt_status stepper_pass(stepper *stepper, const char *path, const char *defines) {
    kernel *kernel = NULL;
    TRY(stepper_kernel(stepper, path, defines, &kernel));
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

/* ---- Passes ---------------------------------------------------------------------------------- */

mpmrt_status pass_prepare(stepper *stepper) {
    world *world = stepper->world;
    const settings *settings = &world->settings;
    size_t lanes = ROWS + (size_t)settings->dimension;
    kernel *kernel = NULL;
    time_as(stepper, "particles");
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
    size_t usual_room = world->settings.dimension == 3 ? 16 : 6;
    size_t room = stepper->list_room ? stepper->list_room : usual_room;
    kernel *kernel = NULL;
    time_as(stepper, "neighbours");
    stepper->list_room = 0; /* in case there is no memory for so much */
    TRY(buffer_reserve(&stepper->lists, world->particles.capacity * room * sizeof(uint32_t[2])));
    stepper->list_room = room;
    TRY(stepper_kernel(stepper, "solvers/common/list.comp", "", &kernel));
    kernel_set(kernel, "list_room", (double)room);
    kernel_set(kernel, "list_radius", stepper->method->list_radius);
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

mpmrt_status grow_lists(stepper *stepper) {
    const world *world = stepper->world;
    readings found = gauges_read(&stepper->gauges);
    if (found.most_neighbours > MOST_NEIGHBOURS) {
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "at t = %.9g s, a particle has %zu neighbours, and may have %d: particles "
                    "should be dx / 2 = %g m apart",
                    world->time, found.most_neighbours, MOST_NEIGHBOURS, world->settings.dx / 2);
    }
    stepper->list_room = found.longest_list + 2;
    return MPMRT_OK;
}

/* The pressure that the loads can give, over the density. */
static double head_of(const stepper *stepper) {
    const particle_extrema *all = &stepper->plan.extrema.all;
    return squared_driven_speed(&stepper->world->settings, all->acceleration) / 2 +
           (double)all->ripple * all->ripple;
}

bool needs_shift(const stepper *stepper) {
    /* Below either, a shift is too slight to be worth a pass: the viscous diffusion in a substep,
     * in squared cells, and the greatest viscous stress over the pressure of the loads. */
    const double LEAST_DIFFUSION = 1e-4;
    const double LEAST_STRESS = 0.01;
    const particle_extrema *all = &stepper->plan.extrema.all;
    double dx = stepper->world->settings.dx;
    double per_cell = all->viscosity / dx;
    return per_cell * stepper->plan.dt / dx >= LEAST_DIFFUSION &&
           per_cell * all->speed >= LEAST_STRESS * head_of(stepper);
}

mpmrt_status pass_shift(stepper *stepper) {
    kernel *kernel = NULL;
    time_as(stepper, "shifting");
    const char *defines =
        stepper->method->predicts ? "#define PREDICTS 1.0" : "#define PREDICTS 0.0";
    TRY(stepper_kernel(stepper, "solvers/common/shift.comp", defines, &kernel));
    kernel_set(kernel, "head", head_of(stepper));
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

mpmrt_status pass_finish(stepper *stepper, kernel *kernel, bool advecting) {
    world *world = stepper->world;
    if (!kernel) {
        time_as(stepper, "particles");
        TRY(stepper_kernel(stepper, "solvers/common/finish.comp", "", &kernel));
    }
    TRY(particles_reserve_spare(&world->particles));
    particles_bind(&world->particles, kernel);
    kernel_set(kernel, "advecting", advecting);
    kernel_set(kernel, "sticky_friction", STICKY_FRICTION);
    kernel_set(kernel, "most_travel", most_travel(stepper));
    kernel_run(kernel, stepper->bins.count);
    return MPMRT_OK;
}

static const char EXCHANGE[] = "solvers/common/exchange.comp";
static const char NAMING[] = "#define STAGE name_partner", EXCHANGING[] = "#define STAGE exchange";

static bool exchanges(const stepper *stepper, const liquids *liquids) {
    return !stepper->method->gather && liquids->demixes &&
           vector_length(stepper->world->settings.gravity) > 0;
}

void request_exchange(const stepper *stepper) {
    const liquids liquids = liquids_of(stepper->world, stepper->is_coupled);
    if (exchanges(stepper, &liquids)) {
        stepper_request(stepper, EXCHANGE, NAMING);
        stepper_request(stepper, EXCHANGE, EXCHANGING);
    }
}

mpmrt_status pass_exchange(stepper *stepper) {
    world *world = stepper->world;
    const liquids liquids = liquids_of(world, stepper->is_coupled);
    kernel *kernel = NULL;
    if (!exchanges(stepper, &liquids)) {
        return MPMRT_OK;
    }
    time_as(stepper, "demixing");
    TRY(stepper_kernel(stepper, EXCHANGE, NAMING, &kernel));
    kernel_set_all(kernel, "gravity", world->settings.gravity.at);
    kernel_set(kernel, "least_viscosity", liquids.least_viscosity);
    kernel_set(kernel, "step_seed",
               (uint32_t)world->steps * 0x9e3779b9U + (uint32_t)world->settings.seed);
    kernel_run(kernel, stepper->bins.count);
    return stepper_pass(stepper, EXCHANGE, EXCHANGING);
}
