#include "solvers/common/stepper.h"

#include <stdlib.h>

#include "base/power.h"
#include "rigid/collider_table.h"
#include "solvers/common/shared.h"
#include "step/clock.h"

/* As many bits of fraction as fit in 32, with room for a difference and for the margins. */
static int point_bits_for(const lattice *lattice) {
    double longest = fmax(fmax(lattice->end[0], lattice->end[1]), lattice->end[2]) + 8;
    return (int)fmin(31 - ceil(log2(longest)), 24);
}

mpmrt_status stepper_create(world *world, const void *given, void **solver) {
    const method *method = given;
    stepper *stepper = calloc(1, method->size);
    if (!stepper) {
        return OUT_OF_MEMORY(world->errors);
    }
    buffer scratch = world_buffer(world, "scratch");
    *stepper = (struct stepper){world,
                                method,
                                .is_coupled = world->settings.solver == SOLVER_MPM,
                                .point_bits = point_bits_for(&world->settings.lattice),
                                .work = world_buffer(world, "work"),
                                .lists = world_buffer(world, "neighbours"),
                                .tension = world_buffer(world, "grid"),
                                .tension_sums = scratch,
                                .status = scratch,
                                .gauges = scratch,
                                .last_gauges = scratch,
                                .marks = world_buffer(world, "bins")};
    bins_init(&stepper->bins, world->gpu, &world->memory, world->settings.dimension);
    for (const char *const *column = method->columns; *column && !stepper->is_coupled; column++) {
        layout_add(&world->particles.layout, *column);
    }
    if (method->init) {
        method->init(stepper);
    }
    *solver = stepper;
    return MPMRT_OK;
}

void stepper_free(void *solver) {
    stepper *stepper = solver;
    buffer *all[] = {&stepper->work,         &stepper->lists,  &stepper->tension,
                     &stepper->tension_sums, &stepper->status, &stepper->gauges,
                     &stepper->last_gauges,  &stepper->marks};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_release(all[i]);
    }
    bins_free(&stepper->bins);
    if (stepper->method->free) {
        stepper->method->free(stepper);
    }
    free(stepper);
}

void stepper_request_kernels(const void *solver) {
    const stepper *stepper = solver;
    stepper_request(stepper, "solvers/common/prepare.comp", "");
    stepper->method->request(stepper);
    world_request(stepper->world, "scene/extrema.comp", "");
    request_tension(stepper);
    request_exchange(stepper);
    request_sort(stepper);
}

/* ---- The parts of a substep ------------------------------------------------------------------ */

static bool is_empty(const stepper *stepper) {
    return stepper->world->particles.count == 0;
}

/* Timestamps slow a small scene, so only the first substep of each plan has them. */
static double timer_weight(stepper *stepper) {
    int weight = ++stepper->untimed * (stepper->world->steps == stepper->plan.start);
    stepper->untimed -= weight;
    return weight;
}

static mpmrt_status begin_substep(stepper *stepper, double dt) {
    world *world = stepper->world;
    TRY(check_fixed_step(stepper));
    stepper->dt = dt;
    stepper->timer_weight = timer_weight(stepper);
    stepper->outcome = (outcome){0};
    stepper->units =
        (tally_units){power_of_two_below(0x1p20 / stepper->plan.extrema.all.mass),
                      power_of_two_below(0x1p14 * stepper->plan.dt / world->settings.dx)};
    TRY(status_clear(&stepper->status));
    TRY(colliders_load(world, (substeps){dt, 1}, false));
    TRY(gauges_clear(&stepper->gauges, 0, GAUGES));
    TRY(pass_sort(stepper, stepper->method->predicts ? dt : 0));
    gpu_flush(world->gpu); /* so that the GPU sorts while the host records the other passes */
    TRY(pass_prepare(stepper));
    TRY(pass_tension(stepper));
    return stepper->method->scatter ? stepper->method->scatter(stepper) : MPMRT_OK;
}

static mpmrt_status settle(stepper *stepper, bool advecting, step_status *status) {
    world *world = stepper->world;
    TRY(pass_exchange(stepper));
    colliders_prepare(world, advecting ? stepper->dt : 0,
                      impulse_unit_of(stepper->units, &world->settings));
    if (!stepper->is_coupled) {
        colliders_move(world, 0);
    }
    status_read(world, &stepper->status, status);
    TRY(stepper->is_coupled ? colliders_hold(world) : MPMRT_OK);
    return gpu_check(world->gpu);
}

/* Makes the new state live, unless the substep has failed. The previous state stays in the spare
 * buffers, so particles_swap undoes the substep. */
static mpmrt_status end_substep(stepper *stepper, bool advecting, step_status *status) {
    particles_swap(&stepper->world->particles);
    mpmrt_status result = settle(stepper, advecting, status);
    if (result || has_failed(status)) {
        particles_swap(&stepper->world->particles);
    }
    return result;
}

/* Takes one substep, and takes it again if the neighbour lists need more room. */
static mpmrt_status try_substep(stepper *stepper, double dt, step_status *status) {
    const method *method = stepper->method;
    for (;;) {
        TRY(begin_substep(stepper, dt));
        TRY(method->solve(stepper));
        TRY(method->gather ? method->gather(stepper, true, true) : MPMRT_OK);
        TRY(end_substep(stepper, true, status));
        if (method->gather || !has_failed(status) || failure_cause(status) != FAILED_CROWDED) {
            return MPMRT_OK;
        }
        TRY(grow_lists(stepper));
    }
}

void stepper_record(stepper *stepper, const step_status *status, bool had_gravity) {
    world *world = stepper->world;
    status_record(status, stepper->units, (substeps){stepper->dt, had_gravity}, world);
    stepper->last = stepper->outcome;
    stepper->last.particles = stepper->bins.count;
    buffer_swap(&stepper->gauges, &stepper->last_gauges);
    stepper->plan.retries = 0;
    if (stepper->outcome.is_unconverged ||
        (stepper->outcome.is_pending && !stepper->method->has_converged(stepper))) {
        world_note_unconverged(world, "the solve", world->settings.tolerance,
                               world->settings.max_iterations, &stepper->has_warned);
    }
}

static mpmrt_status commit(stepper *stepper, const step_status *status, bool advecting,
                           bool had_gravity) {
    substeps taken = {stepper->dt, advecting};
    TRY(colliders_keep(stepper->world, taken));
    stepper_record(stepper, status, had_gravity);
    clock_tick(stepper->world, taken);
    return status->removed ? pass_compact(stepper, status->removed) : MPMRT_OK;
}

/* Arranges for a substep half as long, or gives up. */
static mpmrt_status plan_retry(stepper *stepper, const step_status *status) {
    stepper->plan.revision = 0;
    return retry_or_give_up(stepper->world, status, false, &stepper->plan.retries);
}

static mpmrt_status retry(stepper *stepper, const step_status *status) {
    TRY(plan_retry(stepper, status));
    stepper->world->health.retries++;
    return MPMRT_OK;
}

mpmrt_status stepper_take_substep(stepper *stepper, double dt, step_status *status) {
    TRY(try_substep(stepper, dt, status));
    return has_failed(status) ? retry(stepper, status) : MPMRT_OK;
}

mpmrt_status stepper_run(void *solver, substeps substeps) {
    stepper *stepper = solver;
    step_status status;
    if (is_empty(stepper)) {
        return clock_run_empty(stepper->world, (struct substeps){substeps.dt, 1});
    }
    TRY(stepper_take_substep(stepper, substeps.dt, &status));
    return has_failed(&status) ? MPMRT_OK : commit(stepper, &status, true, true);
}

/* ---- A substep in stages --------------------------------------------------------------------- */

mpmrt_status stepper_scatter(void *solver, double dt) {
    stepper *stepper = solver;
    step_status status;
    stepper->world->stage = STAGE_NONE;
    stepper->dt = dt;
    if (!is_empty(stepper)) {
        TRY(begin_substep(stepper, dt));
        if (!status_read(stepper->world, &stepper->status, &status)) {
            return retry(stepper, &status);
        }
    }
    stepper->world->stage = STAGE_SCATTERED;
    return MPMRT_OK;
}

/* The colliders are loaded again, since a call between stages may have rewritten their table. */
mpmrt_status stepper_update_grid(void *solver) {
    stepper *stepper = solver;
    world *world = stepper->world;
    TRY(colliders_load(world, (substeps){stepper->dt, 1}, false));
    TRY(stepper->method->solve(stepper));
    timer_pause(&world->timer);
    return colliders_hold(world);
}

mpmrt_status stepper_gather(void *solver, bool advecting) {
    stepper *stepper = solver;
    world *world = stepper->world;
    bool is_solved = world->stage == STAGE_UPDATED;
    step_status status;
    world->stage = STAGE_NONE;
    if (is_empty(stepper)) {
        return clock_run_empty(world, (substeps){stepper->dt, advecting});
    }
    TRY(colliders_load(world, (substeps){stepper->dt, 1}, is_solved));
    TRY(stepper->method->gather(stepper, is_solved, advecting));
    TRY(end_substep(stepper, advecting, &status));
    if (has_failed(&status)) {
        TRY(retry(stepper, &status));
        retry_explain_staged(world, &status);
        return MPMRT_OK;
    }
    if (!advecting) {
        world_touch(world);
    }
    return commit(stepper, &status, advecting, is_solved);
}

/* ---- Other calls ----------------------------------------------------------------------------- */

mpmrt_status stepper_compact(void *solver) {
    return pass_compact(solver, 0);
}

/* Takes a trial substep, writes the particles' accelerations, and rolls it back. */
static mpmrt_status probe(stepper *stepper, buffer *values) {
    world *world = stepper->world;
    size_t width = (size_t)world->settings.dimension;
    TRY(buffer_allocate(values, world->particles.count * width * sizeof(float)));
    step_status status;
    do {
        substeps next;
        TRY(stepper_plan(stepper, &next));
        TRY(try_substep(stepper, next.dt, &status));
        TRY(has_failed(&status) ? plan_retry(stepper, &status) : MPMRT_OK);
    } while (has_failed(&status));
    kernel *kernel = NULL;
    mpmrt_status result = stepper_kernel(stepper, "solvers/common/accelerations.comp", "", &kernel);
    if (!result) {
        kernel_bind(kernel, "solver_values", values);
        kernel_run(kernel, world->particles.count);
    }
    particles_swap(&world->particles);
    return result;
}

/* The field is always the acceleration. The trial substep has its own stepper, since this stepper
 * may be between stages. */
mpmrt_status stepper_derive(void *solver, derived field, buffer *values) {
    (void)field;
    const stepper *stepper = solver;
    void *other = NULL;
    TRY(stepper_create(stepper->world, stepper->method, &other));
    mpmrt_status status = probe(other, values);
    stepper_free(other);
    return status;
}

void stepper_diagnose(const void *solver, report *report) {
    const stepper *stepper = solver;
    const outcome *last = &stepper->last;
    readings found = stepper->last_gauges.id ? gauges_read(&stepper->last_gauges) : (readings){0};
    report_add(report, "density_error", MPMRT_NUMBER(found.mean_error));
    report_add(report, "max_density_error", MPMRT_NUMBER(found.worst_error));
    report_add(report, "iterations", MPMRT_INTEGER(last->iterations));
    if (stepper->method->scatter) {
        report_add(report, "divergence_before", MPMRT_NUMBER(last->divergence_before));
        report_add(report, "divergence_error", MPMRT_NUMBER(last->divergence_after));
    } else if (!stepper->is_coupled) {
        report_add(report, "neighbours",
                   MPMRT_NUMBER(found.neighbours / fmax((double)last->particles, 1)));
        report_add(report, "max_neighbours", MPMRT_INTEGER((int64_t)found.most_neighbours));
    }
}
