/* MPM beside SPH, for a simulation of `mpm` in which a liquid or a gas has chosen `sph`. The two
 * solvers share each substep. SPH goes first: it sees the MPM particles near it as neighbours,
 * moves its own, and leaves each MPM particle the opposite of the force that it exerted. MPM
 * follows with that force, and moves the rigid bodies and the clock for both. */
#include <stdlib.h>

#include "constitutive/material.h"
#include "solvers/common/stepper.h"
#include "solvers/mpm/mpm.h"

extern const solver_class sph_class;

/* The world keeps MPM's state as its solver, so mpm_class's other members work unchanged. */
typedef struct mixed {
    solver_class class;
    void *sph;
    buffer before[MAX_BANKS]; /* the particles before SPH's half, while MPM uses the spare */
} mixed;

static mixed *mixed_of(const void *solver) {
    return ((const mpm *)solver)->coupling;
}

/* ---- Substeps -------------------------------------------------------------------------------- */

/* The count is 0 if there are no SPH particles. */
static mpmrt_status plan_sph(const mpm *mpm, substeps *next) {
    stepper *sph = mixed_of(mpm)->sph;
    *next = (substeps){0};
    TRY(first_coupled_sph(mpm->world) ? stepper_plan(sph, next) : MPMRT_OK);
    next->count *= sph->plan.extrema.coupled_sph.mass > 0;
    return MPMRT_OK;
}

static mpmrt_status mixed_plan(void *solver, substeps *next) {
    substeps of_sph;
    TRY(mpm_class.plan(solver, next));
    TRY(plan_sph(solver, &of_sph));
    if (of_sph.count > 0) {
        next->dt = fmin(next->dt, of_sph.dt);
        next->count = of_sph.count < next->count ? of_sph.count : next->count;
    }
    return MPMRT_OK;
}

/* If either solver fails, the substep is rolled back for both. */
static mpmrt_status share_substep(mpm *mpm, double dt) {
    mixed *mixed = mixed_of(mpm);
    world *world = mpm->world;
    particles *particles = &world->particles;
    size_t count = particles->count;
    int64_t steps = world->steps;
    step_status sph_status;
    TRY(stepper_take_substep(mixed->sph, dt, &sph_status));
    if (has_failed(&sph_status)) {
        return MPMRT_OK;
    }
    particles_trade_spare(particles, mixed->before);
    world->sph_has_stepped = true;
    mpmrt_status status = mpm_class.run(mpm, (substeps){dt, 1});
    world->sph_has_stepped = false;
    if (world->steps == steps) {
        particles_trade_spare(particles, mixed->before);
        particles_swap(particles);
        particles->count = count;
        mpm->pool.has_velocities = false; /* MPM may have sorted since that order */
        return status;
    }
    stepper_record(mixed->sph, &sph_status, false);

    /* SPH's particles are stored after MPM's, so dropping some of them leaves MPM's sort intact. */
    bool has_gone = sph_status.removed > 0 && particles->count == count;
    TRY(has_gone ? pass_compact(mixed->sph, sph_status.removed) : MPMRT_OK);
    return status;
}

static mpmrt_status mixed_run(void *solver, substeps next) {
    mpm *mpm = solver;
    substeps of_sph;
    TRY(plan_sph(mpm, &of_sph));

    /* A particle that has melted or frozen changes its solver only in MPM's sort. */
    mpm->pool.has_velocities &= !layout_has(&mpm->world->particles.layout, "temperature");
    return of_sph.count > 0 ? share_substep(mpm, next.dt) : mpm_class.run(solver, next);
}

/* ---- Derived fields -------------------------------------------------------------------------- */

static mpmrt_status add_sph_values(world *world, derived field, const buffer *values) {
    kernel *kernel = NULL;
    TRY(world_kernel(world, "solvers/mpm_sph/sph_values.comp", "", &kernel));
    kernel_bind(kernel, "solver_values", values);
    kernel_set(kernel, "is_pressure", field == DERIVED_PRESSURE);
    kernel_run(kernel, world->particles.count);
    return MPMRT_OK;
}

/* The MPM particles' accelerations include SPH's forces, so SPH's half is tried first. */
static mpmrt_status mixed_derive(void *solver, derived field, buffer *values) {
    world *world = ((mpm *)solver)->world;
    substeps of_sph;
    TRY(plan_sph(solver, &of_sph));
    bool needs_trial = of_sph.count > 0 && field == DERIVED_ACCELERATION;
    TRY(needs_trial ? stepper_derive(mixed_of(solver)->sph, field, values) : MPMRT_OK);
    world->sph_has_stepped = needs_trial;
    mpmrt_status status = mpm_class.derive(solver, field, values);
    world->sph_has_stepped = false;
    return status || of_sph.count == 0 ? status : add_sph_values(world, field, values);
}

static void mixed_diagnose(const void *solver, report *report) {
    if (first_coupled_sph(((const mpm *)solver)->world)) {
        stepper_diagnose(mixed_of(solver)->sph, report);
    }
}

/* ---- Wrapping MPM ---------------------------------------------------------------------------- */

static void mixed_request_kernels(const void *solver) {
    if (mpm_class.request_kernels) {
        mpm_class.request_kernels(solver);
    }
    stepper_request_kernels(mixed_of(solver)->sph);
}

static void mixed_serialize(void *solver, codec *codec) {
    stepper *sph = mixed_of(solver)->sph;
    mpm_class.serialize(solver, codec);
    codec_enter(codec, "solver.guests.");
    if (codec_has(codec, "retries")) {
        stepper_serialize(sph, codec);
    } else if (codec->mode == CODEC_LOAD) {
        sph->plan = (step_plan){0};
    }
}

static void mixed_free(void *solver) {
    mixed *mixed = mixed_of(solver);
    mpm_class.free(solver);
    stepper_free(mixed->sph);
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        buffer_release(&mixed->before[bank]);
    }
    free(mixed);
}

static mpmrt_status wrap(world *world) {
    mixed *mixed = calloc(1, sizeof *mixed);
    mpmrt_status status =
        mixed ? stepper_create(world, sph_class.method, &mixed->sph) : OUT_OF_MEMORY(world->errors);
    if (status) {
        free(mixed);
        return status;
    }
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        mixed->before[bank] = world_buffer(world, "particles");
    }
    mixed->class = mpm_class;
    mixed->class.free = mixed_free;
    mixed->class.request_kernels = mixed_request_kernels;
    mixed->class.plan = mixed_plan;
    mixed->class.run = mixed_run;
    mixed->class.derive = mixed_derive;
    mixed->class.diagnose = mixed_diagnose;
    mixed->class.serialize = mixed_serialize;
    ((mpm *)world->solver)->coupling = mixed;
    world->solver_class = &mixed->class;
    return MPMRT_OK;
}

/* The world begins with plain MPM, which is wrapped when a material first chooses SPH. */
static mpmrt_status attach(world *world) {
    return world->solver_class == &mpm_class && first_coupled_sph(world) ? wrap(world) : MPMRT_OK;
}

static mpmrt_status material_created(material **made) {
    return (*made)->state.is_coupled_sph ? attach((*made)->world) : MPMRT_OK;
}

/* Loading may have made a material that chooses SPH. */
static mpmrt_status serialize(system_state *system, codec *codec) {
    return codec->mode == CODEC_LOAD ? attach(system->world) : MPMRT_OK;
}

const system_class mpm_sph_system = {
    .name = "mpm_sph",
    .materials = &(const material_hooks){.created = material_created},
    .serialize = serialize,
};
