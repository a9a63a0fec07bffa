/* PIC, FLIP and APIC on a staggered grid, with a pressure solve. */
#include <stdio.h>

#include "constitutive/liquids.h"
#include "numerics/poisson.h"
#include "rigid/collider.h"
#include "solvers/common/stepper.h"
#include "solvers/incompressible/shared.h"

/* The tolerance of the volume correction. The next substep corrects what is left, so it can be
 * rough. A fixed few iterations would not do: in a sealed liquid, the first ones overshoot. */
static const double VOLUME_SHARE = 0.1;

/* A divergence across a cell below this share of the top speed is only rounding. */
static const double ROUNDING = 1e-6;

/* A speed within this many times the solve's error neither detaches a cell nor attaches it. */
static const double DOUBT = 10;

typedef struct incompressible {
    stepper stepper;
    poisson poisson;
    buffer grid, body_changes;
    bool has_detached;         /* some cell has detached in this substep */
    kernel *summer, *spreader; /* the two halves of the free bodies' term, during a solve */
} incompressible;

static incompressible *state_of(stepper *stepper) {
    return (incompressible *)stepper;
}

static void init(stepper *stepper) {
    world *world = stepper->world;
    incompressible *solver = state_of(stepper);
    poisson_init(&solver->poisson, world->gpu, &world->memory, world->settings.dimension);
    solver->grid = world_buffer(world, "grid");
    solver->body_changes = world_buffer(world, "colliders");
}

static void release(stepper *stepper) {
    poisson_free(&state_of(stepper)->poisson);
    buffer_release(&state_of(stepper)->grid);
    buffer_release(&state_of(stepper)->body_changes);
}

/* The shortest gravity wave limits the step, as does one liquid's viscosity on a lighter one. */
static step_limits limit(const stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    const particle_extrema *all = &stepper->plan.extrema.all;
    double wave_time = sqrt(settings->dx / (vector_length(settings->gravity) + all->acceleration));
    double viscous = stepper->method->viscous_share * settings->dx * settings->dx /
                     (all->mass > 0 ? (double)all->viscosity * all->mass / all->least_mass : 0);
    return (step_limits){fmin(0.3 * wave_time, viscous), fmin(wave_time, 2 * viscous)};
}

static mpmrt_status grid_kernel(stepper *stepper, const char *path, const char *defines,
                                kernel **found) {
    const settings *settings = &stepper->world->settings;
    const bin_frame *frame = &stepper->bins.frame;
    double corner[3];
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = frame->origin[axis] * frame->unit - settings->lattice.margin;
    }
    TRY(stepper_kernel(stepper, path, defines, found));
    poisson_bind(&state_of(stepper)->poisson, *found);
    kernel_bind(*found, "grid_values", &state_of(stepper)->grid);
    kernel_offer_buffer(*found, "body_changes", &state_of(stepper)->body_changes);
    kernel_set_all(*found, "grid_corner", corner);
    kernel_set_all(*found, "gravity_gain", vector_scale(settings->gravity, stepper->dt).at);
    return MPMRT_OK;
}

static size_t node_count(stepper *stepper, int lattices) {
    return (size_t)lattices * state_of(stepper)->poisson.cell_count;
}

static mpmrt_status grid_pass(stepper *stepper, const char *path, const char *defines,
                              int lattices) {
    kernel *kernel = NULL;
    TRY(grid_kernel(stepper, path, defines, &kernel));
    kernel_run(kernel, node_count(stepper, lattices));
    return MPMRT_OK;
}

/* ---- The stages ------------------------------------------------------------------------------ */

static const char *scatter_defines(const stepper *stepper) {
    return carries_affine(&stepper->world->settings) ? "#define AFFINE 1" : "#define AFFINE 0";
}

static mpmrt_status deposit(stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    const particle_extrema *all = &stepper->plan.extrema.all;
    int support = spline_support(settings);
    size_t nodes_per_group = (size_t)(DEPOSIT_CELLS - CELLS_BELOW(support) - CELLS_ABOVE(support));
    size_t line = (size_t)stepper->bins.frame.span[settings->dimension - 1];
    size_t groups_per_line = (line + nodes_per_group - 1) / nodes_per_group;
    kernel *kernel = NULL;
    TRY(grid_kernel(stepper, "solvers/incompressible/deposit.comp", scatter_defines(stepper),
                    &kernel));
    kernel_set(kernel, "one_mass", all->mass == all->least_mass ? all->mass : 0);
    kernel_run_groups(kernel, node_count(stepper, 1) / line * groups_per_line);
    return MPMRT_OK;
}

static mpmrt_status scatter(stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    time_as(stepper, "scatter");
    TRY(buffer_reserve(&state_of(stepper)->body_changes, sizeof(body_change[MAX_COLLIDERS])));
    TRY(poisson_resize(&state_of(stepper)->poisson, stepper->bins.frame.span));
    TRY(buffer_reserve_ahead(&state_of(stepper)->grid,
                             node_count(stepper, 2 * settings->dimension + 1) * LANE_BYTES));
    TRY(deposit(stepper));
    return grid_pass(stepper, "solvers/incompressible/scatter.comp", scatter_defines(stepper),
                     settings->dimension + 1);
}

static void add_bodies(void *user) {
    incompressible *solver = user;
    kernel_run_groups(solver->summer, solver->stepper.world->colliders.count);
    kernel_run(solver->spreader, solver->poisson.cell_count);
}

/* Finds how the pressure so far moves the free bodies. */
static mpmrt_status find_body_changes(stepper *stepper) {
    kernel *kernel = NULL;
    if (stepper->world->collider_table->has_bodies) {
        TRY(grid_kernel(stepper, "solvers/incompressible/body_term.comp",
                        "#define SUMMING 1\n#define OF_SOLUTION 1", &kernel));
        kernel_run_groups(kernel, stepper->world->colliders.count);
    }
    return MPMRT_OK;
}

static mpmrt_status solve_once(stepper *stepper, poisson_goal goal, poisson_outcome *found) {
    poisson *poisson = &state_of(stepper)->poisson;
    kernel *kernel = NULL;
    TRY(goal.resumes ? find_body_changes(stepper) : MPMRT_OK);
    TRY(grid_kernel(stepper, "solvers/incompressible/system.comp", "#define FOR_VOLUME 0",
                    &kernel));
    kernel_set(kernel, "is_resumed", goal.resumes);
    kernel_run(kernel, poisson->cell_count);
    poisson_prepare(poisson);
    *found = poisson_solve(poisson, goal);
    return MPMRT_OK;
}

/* Detaches cells from solids in the first round, or else attaches them again, and counts them. */
static mpmrt_status detach_cells(stepper *stepper, bool is_first, double doubtful_speed,
                                 uint32_t *changed) {
    buffer *count = &stepper->world->scratch;
    kernel *kernel = NULL;
    TRY(buffer_reserve(count, sizeof *changed));
    buffer_fill(count, 0, sizeof *changed, 0);
    TRY(is_first ? MPMRT_OK : find_body_changes(stepper));
    TRY(grid_kernel(stepper, "solvers/incompressible/detach.comp", "", &kernel));
    kernel_bind(kernel, "change_count", count);
    kernel_set(kernel, "is_first", is_first);
    kernel_set(kernel, "doubtful_speed", doubtful_speed);
    kernel_run(kernel, node_count(stepper, 1));
    buffer_read(count, 0, sizeof *changed, changed);
    return MPMRT_OK;
}

/* Lets the liquid separate from solids, by an active set method. After the first round the set of
 * detached cells only shrinks, so the loop ends. */
static mpmrt_status solve_separation(stepper *stepper, poisson_goal goal, poisson_outcome *found) {
    goal.floor = fmax(goal.floor, goal.share * found->before);
    goal.share = 0;
    goal.resumes = true;
    state_of(stepper)->has_detached = false;
    for (bool is_first = true; found->has_converged; is_first = false) {
        uint32_t changed = 0;
        TRY(detach_cells(stepper, is_first, DOUBT * goal.floor, &changed));
        if (changed == 0) {
            break;
        }
        state_of(stepper)->has_detached = true;
        poisson_outcome last = *found;
        TRY(solve_once(stepper, goal, found));
        found->iterations =
            found->iterations > last.iterations ? found->iterations : last.iterations;
        found->before = last.before;
    }
    return MPMRT_OK;
}

static mpmrt_status solve_pressure(stepper *stepper) {
    incompressible *solver = state_of(stepper);
    world *world = stepper->world;
    const settings *settings = &world->settings;
    poisson_goal goal = {settings->tolerance, ROUNDING * stepper->plan.extrema.all.speed,
                         settings->max_iterations, .user = solver};
    if (world->collider_table->has_bodies) {
        const char *path = "solvers/incompressible/body_term.comp";
        TRY(grid_kernel(stepper, path, "#define SUMMING 1\n#define OF_SOLUTION 0",
                        &solver->summer));
        TRY(grid_kernel(stepper, path, "#define SUMMING 0", &solver->spreader));
        goal.add_term = add_bodies;
    }
    poisson_outcome found;
    TRY(solve_once(stepper, goal, &found));
    TRY(solve_separation(stepper, goal, &found));
    stepper->outcome = (outcome){.iterations = found.iterations,
                                 .divergence_before = found.before / settings->dx,
                                 .divergence_after = found.after / settings->dx,
                                 .is_unconverged = !found.has_converged};
    return grid_pass(stepper, "solvers/incompressible/project.comp", "#define FOR_VOLUME 0",
                     settings->dimension);
}

/* The first pass runs even without volume_correction, since it measures the density error. */
static mpmrt_status solve_volume(stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    TRY(grid_pass(stepper, "solvers/incompressible/system.comp", "#define FOR_VOLUME 1", 1));
    if (!settings->volume_correction) {
        return MPMRT_OK;
    }
    if (state_of(stepper)->has_detached) {
        poisson_prepare(&state_of(stepper)->poisson);
    }
    poisson_goal goal = {.share = VOLUME_SHARE, .max_iterations = settings->max_iterations};
    poisson_start(&state_of(stepper)->poisson, goal);
    stepper->outcome.is_pending = true;
    return grid_pass(stepper, "solvers/incompressible/project.comp", "#define FOR_VOLUME 1",
                     settings->dimension);
}

static bool has_volume_converged(stepper *stepper) {
    return poisson_read_outcome(&state_of(stepper)->poisson).has_converged;
}

static mpmrt_status solve(stepper *stepper) {
    world *world = stepper->world;
    double dx = world->settings.dx;
    kernel *kernel = NULL;
    time_as(stepper, "grid");
    TRY(grid_kernel(stepper, "solvers/incompressible/forces.comp", "", &kernel));
    kernel_set(kernel, "viscous_rate",
               stepper->plan.extrema.all.viscosity > 0 ? stepper->dt / (dx * dx) : 0);
    kernel_run(kernel, node_count(stepper, world->settings.dimension));
    time_as(stepper, "pressure");
    TRY(solve_pressure(stepper));
    time_as(stepper, "volume");
    return solve_volume(stepper);
}

typedef struct defines {
    char text[80];
} defines;

static defines gather_defines(const stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    defines defines;
    snprintf(defines.text, sizeof defines.text,
             "#define FLIP %d\n#define SEPARATES %d\n#define DEMIXING %d", blends_flip(settings),
             settings->transfer == TRANSFER_ASFLIP, liquids_of(stepper->world, false).demixes);
    return defines;
}

static mpmrt_status gather(stepper *stepper, bool is_solved, bool advecting) {
    const settings *settings = &stepper->world->settings;
    const liquids liquids = liquids_of(stepper->world, false);
    kernel *kernel = NULL;
    time_as(stepper, "gather");
    TRY(grid_kernel(stepper, "solvers/incompressible/gather.comp", gather_defines(stepper).text,
                    &kernel));
    kernel_set(kernel, "is_projected", is_solved);
    kernel_set_all(kernel, "gravity", settings->gravity.at);
    kernel_set(kernel, "least_viscosity", liquids.least_viscosity);
    kernel_set(kernel, "flip", settings->flip);
    kernel_set_all(kernel, "separation",
                   (double[]){settings->separation_min, settings->separation_max});
    return pass_finish(stepper, kernel, advecting);
}

/* ---- As a solver ----------------------------------------------------------------------------- */

static void request(const stepper *stepper) {
    static const struct {
        const char *path, *defines;
    } plain[] = {
        {"solvers/incompressible/forces.comp", ""},
        {"solvers/incompressible/system.comp", "#define FOR_VOLUME 0"},
        {"solvers/incompressible/system.comp", "#define FOR_VOLUME 1"},
        {"solvers/incompressible/detach.comp", ""},
        {"solvers/incompressible/project.comp", "#define FOR_VOLUME 0"},
        {"solvers/incompressible/project.comp", "#define FOR_VOLUME 1"},
    };
    stepper_request(stepper, "solvers/incompressible/gather.comp", gather_defines(stepper).text);
    stepper_request(stepper, "solvers/incompressible/scatter.comp", scatter_defines(stepper));
    stepper_request(stepper, "solvers/incompressible/deposit.comp", scatter_defines(stepper));
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        stepper_request(stepper, plain[i].path, plain[i].defines);
    }
    poisson_request_kernels(&((const incompressible *)stepper)->poisson);
}

static mpmrt_status copy_nodes(stepper *stepper, const buffer *rows, bool importing) {
    kernel *kernel = NULL;
    TRY(grid_kernel(stepper, "solvers/incompressible/nodes.comp", "", &kernel));
    kernel_bind(kernel, "node_rows", rows);
    kernel_set(kernel, "importing", importing);
    kernel_run(kernel, node_count(stepper, stepper->world->settings.dimension));
    return MPMRT_OK;
}

static mpmrt_status export_nodes(void *solver, buffer *rows, size_t *count) {
    stepper *stepper = solver;
    const world *world = stepper->world;
    *count = world->particles.count > 0 ? node_count(stepper, world->settings.dimension) : 0;
    TRY(buffer_allocate(rows, *count * sizeof(node_row)));
    return *count > 0 ? copy_nodes(stepper, rows, false) : MPMRT_OK;
}

static mpmrt_status import_nodes(void *solver, const buffer *rows) {
    return copy_nodes(solver, rows, true);
}

static const method incompressible_method = {
    .size = sizeof(incompressible),
    .columns = {"solved_pressure"},
    .plane_range = 2.2,
    .usual_travel = 0.8,
    .most_travel = 1.6,
    .viscous_share = 0.08,
    .init = init,
    .free = release,
    .request = request,
    .limit = limit,
    .scatter = scatter,
    .solve = solve,
    .gather = gather,
    .has_converged = has_volume_converged,
};

const solver_class incompressible_class = {
    .method = &incompressible_method,
    .scatter = stepper_scatter,
    .update_grid = stepper_update_grid,
    .gather = stepper_gather,
    .export_nodes = export_nodes,
    .import_nodes = import_nodes,
    STEPPER_MEMBERS,
};
