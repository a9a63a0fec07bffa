/* What a simulation is made with, and the lattice that follows from it. */
#pragma once

#include "base/bounds.h"
#include "base/params.h"
#include "world/ability.h"
#include "world/system.h"

enum { MAX_FACES = 6, FRACTION_BITS = 27 };

typedef enum transfer {
    TRANSFER_AUTO,
    TRANSFER_APIC,
    TRANSFER_PIC,
    TRANSFER_FLIP,
    TRANSFER_AFLIP,
    TRANSFER_ASFLIP
} transfer;

/* The setting `kernel`. The last two are smoothing kernels, for sph and pbf. */
typedef enum spline {
    SPLINE_LINEAR,
    SPLINE_QUADRATIC,
    SPLINE_CUBIC,
    SPLINE_WENDLAND,
    SPLINE_POLY6
} spline;

typedef struct wall {
    int kind;        /* WALL_SLIP or the like */
    double friction; /* Coulomb's coefficient, for a slip wall */
} wall;

static inline bool is_solid(wall wall) {
    return wall.kind != WALL_OPEN && wall.kind != WALL_PERIODIC;
}

/* The coefficient of friction that shaders are given for a sticky surface. */
#define STICKY_FRICTION 1e6

/* Coulomb's coefficient for shaders; below 0 where there is no wall. */
static inline double wall_friction(wall wall) {
    return !is_solid(wall) ? -1 : wall.kind == WALL_STICKY ? STICKY_FRICTION : wall.friction;
}

/* The cells and blocks that positions are counted in; world/position.glsl explains them. */
typedef struct lattice {
    int block, margin;
    double end[3]; /* the domain's far corner, to the resolution of a position */
    double block_span[3];
    double period[3]; /* in blocks; 0 along an axis that has walls */
} lattice;

typedef struct settings {
    int dimension;
    bounds domain;
    double dx;
    int solver;
    vector gravity;
    wall walls[MAX_FACES]; /* xmin, xmax, ymin, ... */
    bounds wall_box;       /* where the walls are, or are moving to */
    double dt;             /* NaN unless it is fixed */
    int transfer, spline;
    double flip;                           /* NaN unless the transfer blends */
    double separation_min, separation_max; /* NaN unless the transfer is ASFLIP */
    double damping;
    bool volume_correction, demixing, splitting, soften;
    double tolerance;
    int64_t max_iterations;
    double artificial_viscosity, xsph, vorticity_confinement;

    int64_t seed;
    int64_t group_size, sort_interval;
    lattice lattice;

    system_list systems;
    extension_block of_systems;
} settings;

/* The settings that one system adds. */
static inline void *settings_extension(const settings *settings, const extension *extension) {
    return extension_in(&settings->of_systems, settings->systems, extension);
}

mpmrt_status settings_create(system_list systems, errors *errors, const mpmrt_entry *entries,
                             settings *settings);
mpmrt_status settings_assign(settings *settings, errors *errors, const mpmrt_entry *entries,
                             bool *changed);

/* The fixed settings are those that cannot be assigned and that change results. */
void settings_report(const settings *settings, bool only_fixed, report *report);

static inline bool is_periodic(const settings *settings) {
    const double *period = settings->lattice.period;
    return period[0] + period[1] + period[2] > 0;
}

static inline double cell_volume(const settings *settings) {
    return pow(settings->dx, settings->dimension);
}

static inline bool blends_flip(const settings *settings) {
    return settings->transfer >= TRANSFER_FLIP;
}

static inline bool carries_affine(const settings *settings) {
    return settings->transfer != TRANSFER_PIC && settings->transfer != TRANSFER_FLIP;
}

/* The nodes along an axis that a particle reaches. */
static inline int spline_support(const settings *settings) {
    return 2 + (settings->spline > SPLINE_CUBIC ? SPLINE_QUADRATIC : settings->spline);
}

/* The square of the speed after a fall across the whole domain. */
double squared_fall_speed(const settings *settings);

/* As squared_fall_speed, with a further acceleration in any direction. */
double squared_driven_speed(const settings *settings, double acceleration);

/* The speed after a fall across the domain. Without gravity, it is that of a fall on Earth. */
double typical_speed(const settings *settings);
