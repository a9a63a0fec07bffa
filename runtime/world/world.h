/* A simulation: a clock, particles, the solver that moves them, and a list of systems that act on
 * them. Users call it a simulation, and the code a world. */
#pragma once

#include <stdatomic.h>

#include "base/registry.h"
#include "gpu/timer.h"
#include "io/path_sandbox.h"
#include "world/held_grid.h"
#include "world/ledger.h"
#include "world/particles.h"
#include "world/program.h"
#include "world/scene_signature.h"
#include "world/settings.h"

/* What the simulations of one runtime share. */
typedef struct host {
    errors errors;
    gpu *gpu;
    registry registry;
    system_list systems;
    list models;
    path_sandbox path_sandbox;
    atomic_bool interrupted;
    bool is_stepping; /* the call in progress takes substeps */
} host;

/* Counts of all that has been retried, limited or removed, which sim:health() reports. */
typedef struct health {
    int64_t retries, speed_caps, clamps, removed, unconverged;
    int64_t refused_splits, refused_shifts;
} health;

/* The progress of a substep that a script takes in stages: p2g, update_grid and g2p. */
typedef enum stage { STAGE_NONE, STAGE_SCATTERED, STAGE_UPDATED } stage;

/* Each separate body has a velocity field of its own, from 1; all other material shares field 0. */
typedef struct separate_bodies {
    uint32_t count;
    double friction[MAX_FIELDS];
} separate_bodies;

/* The last substeps of an advance, which share what time is left. Keeping them lets an advance that
 * was broken off go on to the same bits. */
typedef struct final_substeps {
    double end; /* the time that is aimed at */
    double dt;
    int64_t last;      /* the substep that ends there */
    uint64_t revision; /* of the scene; 0 until they are chosen, and after a retry */
} final_substeps;

/* Where a particle was added, for its displacement. See particles/origins.h. */
typedef struct origin {
    uint32_t id;
    double at[3];
} origin;

struct world {
    host *host;
    gpu *gpu;
    errors *errors;
    settings settings;

    /* The clock. */
    double time;
    double last_dt; /* what models and forces see outside a substep */
    int64_t steps;
    final_substeps final_substeps;
    stage stage;

    /* The particles, and what the solver keeps with them. */
    particles particles;
    dynarray origins; /* in the order of the ids */
    dynarray resting; /* the ids of the bodies that were added at rest since the last substep */
    separate_bodies separate;
    held_grid held;
    health health;
    ledger ledger;

    /* What every solver works with. The rest of the scene is in the systems' parts. */
    list materials, bodies;
    uint32_t bodies_made;          /* emitters count too */
    list colliders, all_colliders; /* all_colliders owns them, and keeps removed colliders */
    struct collider_table *collider_table;
    scene_signature opening;

    const solver_class *solver_class;
    void *solver;
    bool sph_has_stepped; /* SPH has taken its half of this substep: solvers/mpm_sph/mixed.c */
    list systems;         /* system_states, in the order of the host's list */
    program program;

    /* Counts the script's changes. What is derived from the scene notes the revision it is for. */
    uint64_t revision;
    bool in_callback; /* the user's function is running, in the middle of a call */

    buffer scratch; /* for small results */
    memory_account memory;
    timer timer;
};

mpmrt_status world_create(host *host, const settings *settings, const solver_class *solver_class,
                          world **created);
void world_free(void *object);

/* An empty buffer that counts towards the world's memory under `name`. */
static inline buffer world_buffer(world *world, const char *name) {
    return buffer_named(world->gpu, &world->memory, name);
}

/* Refuses a world that is calling the user's function. */
mpmrt_status world_check_idle(const world *world);

/* Fails, once, after mpmrt_interrupt. */
mpmrt_status check_interrupt(host *host);

/* Counts a solve that has fallen short, and warns of it unless `*has_warned`. */
void world_note_unconverged(world *world, const char *solve, double tolerance, int64_t iterations,
                            bool *has_warned);

/* ---- Systems --------------------------------------------------------------------------------- */

/* Loops over the world's systems that have a hook, as `system`. */
#define FOR_EACH_SYSTEM(world, hook)                                                               \
    FOR_EACH(system_state, system, &(world)->systems)                                              \
        if (system->class->hook)

/* The state of the system of that name. */
void *world_system(const world *world, const char *name);

static inline list *world_parts(const world *world, const char *system) {
    return &((system_state *)world_system(world, system))->parts;
}

/* How many parts a system has made, including any that have been removed. */
int64_t parts_made(const system_state *system, bool by_script);

/* Takes a part out of the world, and ends its handle if it has one. */
void world_remove(world *world, const object_class *class, void *part);

/* Lets each system prepare for these settings. */
mpmrt_status world_apply_settings(world *world, const settings *next);

/* Brings the values that follow from the scene, such as automatic moduli, up to date. */
mpmrt_status world_refresh(world *world);

/* What the scene began with or, before the first substep, what it has now. */
scene_signature signature_of(const world *world);

/* ---- Changes --------------------------------------------------------------------------------- */

/* For any change that may affect results. */
static inline void world_touch(world *world) {
    world->revision++;
}

/* For a change of the particles' places or momentum, or of the colliders. A held grid would
 * overwrite such a change. */
static inline void world_end_hold(world *world) {
    world->held.hold = (hold){.unshifted = world->held.hold.unshifted};
}

/* For a change that moves, adds or reorders particles, which ends a substep taken in stages. */
static inline void world_rearrange(world *world) {
    world->stage = STAGE_NONE;
    world_touch(world);
}

/* Makes room for `count` particles, with a layout that extends the present one. */
mpmrt_status world_reserve(world *world, const layout *layout, size_t count);

/* Adds the columns that the systems call for. */
void world_extend_layout(const world *world, layout *layout);

/* Gives the particles a column, unless they have it, and any that the systems then call for. */
mpmrt_status world_add_column(world *world, const char *name);

/* ---- Kernels --------------------------------------------------------------------------------- */

/* Gives the shader at `path`, compiled for the scene with `defines` too, and with the world's
 * buffers and uniforms set. */
mpmrt_status world_kernel(world *world, const char *path, const char *defines, kernel **kernel);

/* Starts to compile what world_kernel will be asked for, on another thread, and returns whether the
 * wait for it is over. A wrong guess costs only time, and errors show in world_kernel. */
bool world_request(world *world, const char *path, const char *defines);

/* Has the solver and the systems request the kernels of the coming substeps. */
void world_request_step(world *world);

/* Compiles and binds as world_kernel does, for a shader that includes files of the caller's. */
mpmrt_status world_kernel_with(world *world, const char *path, const embedded_file *files,
                               kernel **kernel);

/* As world_kernel, with the block `outcome` bound to `size` zeroed bytes of the world's scratch. */
mpmrt_status world_kernel_with_outcome(world *world, const char *path, const char *defines,
                                       size_t size, kernel **kernel);

/* Copies the particles to the spare storage, so that particles_swap undoes what follows. */
mpmrt_status world_back_up(world *world);
