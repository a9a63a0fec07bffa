/* The two share each substep. SPH leads: it sees the residents, as MPM's particles are called here,
 * as neighbours, moves the guests, and leaves each resident the opposite of what it gave them. MPM
 * follows with that force, and moves the rigid bodies and the clock for both. */
#include "solvers/mpm_sph/mixed.h"

#include <stdlib.h>

#include "constitutive/material.h"
#include "solvers/common/stepper.h"
#include "solvers/mpm/mpm.h"
#include "solvers/mpm/plan.h"
#include "solvers/sph/sph.h"

typedef struct mixed {
    world *world;
    void *mpm, *sph;
    buffer before[MAX_BANKS]; /* the particles as they were, while MPM has the spare storage */
} mixed;

static void mixed_free(void *solver) {
    mixed *mixed = solver;
    if (mixed->mpm) {
        mpm_class.free(mixed->mpm);
    }
    if (mixed->sph) {
        sph_class.free(mixed->sph);
    }
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        buffer_release(&mixed->before[bank]);
    }
    free(mixed);
}

static mpmrt_status mixed_create(world *world, void **solver) {
    mixed *mixed = *solver = calloc(1, sizeof *mixed);
    if (!mixed) {
        return OUT_OF_MEMORY(world->errors);
    }
    mixed->world = world;
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        mixed->before[bank] = buffer_named(world->gpu, &world->memory, "particles");
    }
    TRY(mpm_class.create(world, &mixed->mpm));
    return sph_class.create(world, &mixed->sph);
}

/* ---- Substeps -------------------------------------------------------------------------------- */

/* Its count is 0 if no particle is a guest. */
static mpmrt_status plan_guests(const mixed *mixed, substeps *next) {
    const stepper *stepper = mixed->sph;
    *next = (substeps){0};
    TRY(first_guest(mixed->world) ? sph_class.plan(mixed->sph, next) : MPMRT_OK);
    next->count *= stepper->plan.extrema.guests.mass > 0;
    return MPMRT_OK;
}

static mpmrt_status mixed_plan(void *solver, substeps *next) {
    const mixed *mixed = solver;
    substeps guests;
    TRY(mpm_class.plan(mixed->mpm, next));
    TRY(plan_guests(mixed, &guests));
    if (guests.count > 0) {
        next->dt = fmin(next->dt, guests.dt);
        next->count = guests.count < next->count ? guests.count : next->count;
    }
    return MPMRT_OK;
}

/* Both keep it, or neither. */
static mpmrt_status share_substep(mixed *mixed, double dt) {
    world *world = mixed->world;
    particles *particles = &world->particles;
    size_t count = particles->count;
    int64_t steps = world->steps;
    step_status led;
    TRY(stepper_lead(mixed->sph, dt, &led));
    if (has_failed(&led)) {
        return MPMRT_OK;
    }
    particles_trade_spare(particles, mixed->before);
    world->guests_have_led = true;
    mpmrt_status status = mpm_class.run(mixed->mpm, (substeps){dt, 1});
    world->guests_have_led = false;
    if (world->steps > steps) {
        stepper_keep_lead(mixed->sph, &led);
    } else {
        particles_trade_spare(particles, mixed->before);
        particles_swap(particles);
        particles->count = count;
    }
    return status;
}

static mpmrt_status mixed_run(void *solver, substeps next) {
    mixed *mixed = solver;
    substeps guests;
    TRY(plan_guests(mixed, &guests));
    return guests.count > 0 ? share_substep(mixed, next.dt) : mpm_class.run(mixed->mpm, next);
}

/* ---- Derived fields -------------------------------------------------------------------------- */

static mpmrt_status add_guest_values(world *world, derived field, const buffer *values) {
    kernel *kernel = NULL;
    TRY(world_kernel(world, "solvers/mpm_sph/guest_values.comp", "", &kernel));
    kernel_bind(kernel, "solver_values", values);
    kernel_set(kernel, "is_pressure", field == DERIVED_PRESSURE);
    kernel_run(kernel, world->particles.count);
    return MPMRT_OK;
}

static mpmrt_status mixed_derive(void *solver, derived field, buffer *values) {
    const mixed *mixed = solver;
    world *world = mixed->world;
    substeps guests;
    TRY(plan_guests(mixed, &guests));
    bool needs_trial = guests.count > 0 && field == DERIVED_ACCELERATION;
    TRY(needs_trial ? sph_class.derive(mixed->sph, field, values) : MPMRT_OK);
    world->guests_have_led = needs_trial;
    mpmrt_status status = mpm_class.derive(mixed->mpm, field, values);
    world->guests_have_led = false;
    return status || guests.count == 0 ? status : add_guest_values(world, field, values);
}

static void mixed_diagnose(const void *solver, report *report) {
    const mixed *mixed = solver;
    if (first_guest(mixed->world)) {
        sph_class.diagnose(mixed->sph, report);
    }
}

/* ---- What is MPM's alone --------------------------------------------------------------------- */

static void *mpm_of(void *solver) {
    return ((mixed *)solver)->mpm;
}

static mpmrt_status mixed_adapt(void *solver) {
    return mpm_class.adapt(mpm_of(solver));
}

static mpmrt_status mixed_scatter(void *solver, double dt) {
    return mpm_class.scatter(mpm_of(solver), dt);
}

static mpmrt_status mixed_update_grid(void *solver) {
    return mpm_class.update_grid(mpm_of(solver));
}

static mpmrt_status mixed_gather(void *solver, bool advecting) {
    return mpm_class.gather(mpm_of(solver), advecting);
}

static mpmrt_status mixed_export_nodes(void *solver, buffer *rows, size_t *count) {
    return mpm_class.export_nodes(mpm_of(solver), rows, count);
}

static mpmrt_status mixed_import_nodes(void *solver, const buffer *rows) {
    return mpm_class.import_nodes(mpm_of(solver), rows);
}

static mpmrt_status mixed_compact(void *solver) {
    return mpm_class.compact(mpm_of(solver));
}

/* ---- Choices --------------------------------------------------------------------------------- */

typedef struct choices {
    plan of_mpm;
    int of_sph;
} choices;

static void mixed_save_plan(const void *solver, void *saved_plan) {
    const mixed *mixed = solver;
    choices *both = saved_plan;
    mpm_class.save_plan(mixed->mpm, &both->of_mpm);
    sph_class.save_plan(mixed->sph, &both->of_sph);
}

static void mixed_restore_plan(void *solver, const void *saved_plan) {
    const mixed *mixed = solver;
    const choices *both = saved_plan;
    mpm_class.restore_plan(mixed->mpm, both ? &both->of_mpm : NULL);
    sph_class.restore_plan(mixed->sph, both ? &both->of_sph : NULL);
}

static void mixed_serialize_plan(codec *codec, void *saved_plan) {
    choices *both = saved_plan;
    mpm_class.serialize_plan(codec, &both->of_mpm);
    codec_enter(codec, "solver.guests.");
    if (codec_has(codec, "retries")) {
        sph_class.serialize_plan(codec, &both->of_sph);
    }
}

const solver_class mixed_class = {
    .create = mixed_create,
    .free = mixed_free,
    .adapt = mixed_adapt,
    .plan = mixed_plan,
    .run = mixed_run,
    .scatter = mixed_scatter,
    .update_grid = mixed_update_grid,
    .gather = mixed_gather,
    .export_nodes = mixed_export_nodes,
    .import_nodes = mixed_import_nodes,
    .compact = mixed_compact,
    .derive = mixed_derive,
    .smooths_pressure = true,
    .diagnose = mixed_diagnose,
    .plan_size = sizeof(choices),
    .save_plan = mixed_save_plan,
    .restore_plan = mixed_restore_plan,
    .serialize_plan = mixed_serialize_plan,
};
