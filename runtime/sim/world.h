/* A simulation: a clock, particles, what they are made of, and the solver that moves them. */
#pragma once

#include <stdatomic.h>

#include "base/registry.h"
#include "gpu/timer.h"
#include "sim/particles.h"
#include "sim/program.h"
#include "sim/settings.h"
#include "sim/solver.h"

/* What the simulations of one runtime share. */
typedef struct host {
    errors errors;
    gpu *gpu;
    registry registry;
    list models;
    atomic_bool interrupted;
} host;

typedef struct health {
    int64_t retries, speed_caps, clamps, removed;
} health;

struct world {
    host *host;
    gpu *gpu;
    errors *errors;
    settings settings;

    double time;
    int64_t steps;
    health health;

    particles particles;
    list materials, bodies;
    buffer material_table;
    program program;

    const solver_class *solver_class;
    void *solver;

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

static inline void world_touch(world *world) {
    world->revision++;
}

/* Makes room for `count` particles, with a layout that extends the present one. */
mpmrt_status world_reserve(world *world, const layout *layout, size_t count);

void world_report_health(const world *world, report *report);
mpmrt_status world_hash(world *world, char hash[MPMRT_HASH_SIZE]);
