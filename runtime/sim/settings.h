/* What a simulation is made with, and the lattice that follows from it. */
#pragma once

#include "base/params.h"

enum { MAX_FACES = 6, FRACTION_BITS = 27 };

typedef enum wall_kind { WALL_SLIP, WALL_ROLLER, WALL_STICKY, WALL_OPEN } wall_kind;

typedef struct wall {
    int kind;        /* a wall_kind */
    double friction; /* Coulomb's coefficient, for a slip wall */
} wall;

/* As sim/position.glsl describes it. */
typedef struct lattice {
    int block, margin;
    double end[3]; /* the domain's far corner, to the resolution of a position */
    double block_span[3];
} lattice;

typedef struct settings {
    int dimension;
    bounds domain;
    double dx;
    int solver;
    vector gravity;
    wall walls[MAX_FACES]; /* xmin, xmax, ymin, ... */
    double dt;             /* NaN unless it is fixed */
    double damping;
    bool volume_correction;
    int64_t seed;
    int64_t group_size, sort_interval;
    lattice lattice;
} settings;

mpmrt_status settings_create(errors *errors, const mpmrt_entry *entries, settings *settings);
mpmrt_status settings_assign(settings *settings, errors *errors, const mpmrt_entry *entries,
                             bool *changed);
void settings_report(const settings *settings, report *report);

static inline double cell_volume(const settings *settings) {
    return pow(settings->dx, settings->dimension);
}

/* The square of the speed after a fall across the whole domain. */
double squared_fall_speed(const settings *settings);
