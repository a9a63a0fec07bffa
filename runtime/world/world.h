/* A simulation: a clock, particles, what they are made of, and the solver that moves them. */
#pragma once

#include <stdatomic.h>

#include "base/registry.h"
#include "constitutive/roster.h"
#include "gpu/timer.h"
#include "io/path_sandbox.h"
#include "particles/origins.h"
#include "physics/heat/heat_state.h"
#include "physics/nets/net_state.h"
#include "rigid/collider_table.h"
#include "world/coupling_interval.h"
#include "world/held_grid.h"
#include "world/ledger.h"
#include "world/particles.h"
#include "world/program.h"
#include "world/region.h"
#include "world/scene_signature.h"
#include "world/settings.h"
#include "world/system.h"

/* What the simulations of one runtime share. */
typedef struct host {
    errors errors;
    gpu *gpu;
    registry registry;
    list models;
    path_sandbox path_sandbox;
    atomic_bool interrupted;
} host;

typedef struct health {
    int64_t retries, speed_caps, clamps, removed, unconverged;
    int64_t refused_splits, refused_shifts;
} health;

/* How far a substep has come that is taken stage by stage. */
typedef enum stage { STAGE_NONE, STAGE_SCATTERED, STAGE_UPDATED } stage;

enum { MAX_FIELDS = 256 }; /* as in solvers/mpm/separate.comp */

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

struct world {
    host *host;
    gpu *gpu;
    errors *errors;
    settings settings;

    double time;
    double last_dt; /* what models and forces see outside a substep */
    int64_t steps;
    final_substeps final_substeps;
    stage stage;
    health health;
    ledger ledger;
    heat_state heat;
    turn magnetic_turn;

    particles particles;
    held_grid held;
    dynarray origins;
    dynarray resting; /* the ids of the bodies that were added at rest since the last substep */
    list materials, bodies, forces, emitters, heaters, magnets, nets;
    list airs;                     /* one at most */
    list colliders, all_colliders; /* the second has the removed ones too, and owns them */
    collider_table collider_table;
    net_pool pool;
    separate_bodies separate;
    list script_kernels; /* those that run in every substep */
    uint32_t bodies_made;
    /* Each part has its serial number from one of these. */
    int64_t forces_made, emitters_made, script_kernels_made, heaters_made, airs_made, magnets_made,
        nets_made;
    scene_signature opening;
    roster roster;
    buffer material_table;
    struct material *first_stale; /* of those whose rows in that table are out of date */
    buffer load_members;          /* by particle id, a bit for each load */
    regions regions;
    program program;

    const solver_class *solver_class;
    void *solver;
    bool guests_have_led; /* in the substep that the solver is taking: solvers/mpm_sph/mixed.c */
    list systems;         /* in the order that they act */

    /* Counts the script's changes. What is derived from the scene notes the one it is for. */
    uint64_t revision, stiffness_revision;
    bool table_is_current;
    bool in_callback; /* the user's function is running, in the middle of a call */

    buffer scratch; /* for small results */
    memory_account memory;
    timer timer;
};

extern const object_class world_class;

mpmrt_status world_create(host *host, const settings *settings, const solver_class *solver_class,
                          world **created);

mpmrt_status world_add_system(world *world, const system_class *class);

/* NULL if the world has none of that class. */
system_state *world_system(const world *world, const system_class *class);

static inline void world_touch(world *world) {
    world->revision++;
}

/* For a change of the particles' places or momentum, or of the solids, which a held grid lacks. */
static inline void world_end_hold(world *world) {
    world->held.hold = (hold){.unshifted = world->held.hold.unshifted};
}

/* For a change that the grid of a substep in stages does not survive. */
static inline void world_rearrange(world *world) {
    world->stage = STAGE_NONE;
    world_touch(world);
}

/* Refuses a world that is calling the user's function. */
mpmrt_status world_check_idle(const world *world);

/* Makes room for `count` particles, with a layout that extends the present one. */
mpmrt_status world_reserve(world *world, const layout *layout, size_t count);

/* Adds the columns that its present parts need, to a layout that is being restored. */
void world_extend_layout(const world *world, layout *layout);

/* Takes a force or the like out of the world, and ends its handle if it has one. */
void world_remove(world *world, const object_class *class, void *part);

/* Counts a solve that has fallen short, and warns of it unless that has been done. */
void world_note_unconverged(world *world, const char *solve, double tolerance, int64_t iterations,
                            bool *has_warned);

void world_report_health(const world *world, report *report);
mpmrt_status world_hash(world *world, char hash[MPMRT_HASH_SIZE]);
