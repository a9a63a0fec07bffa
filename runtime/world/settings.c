#include "world/settings.h"

#include <string.h>

/* Walls arrive as names or numbers, for all faces or by face. */
typedef struct given {
    settings settings;
    mpmrt_value all_walls, walls[MAX_FACES];
    mpmrt_value separation;
} given;

static const char *const transfer_names[] = {"auto",  "apic",   "pic", "flip",
                                             "aflip", "asflip", NULL};
static const char *const spline_names[] = {"linear",   "quadratic", "cubic",
                                           "wendland", "poly6",     NULL};
static const char *const wall_names[] = {"slip", "roller", "sticky", "open", "periodic", NULL};

#define AT(member) offsetof(given, settings.member)
#define WALL(name, member)                                                                         \
    {                                                                                              \
        name, PARAM_VALUE, offsetof(given, member), 0, ANY, "",                                    \
            "'slip', 'roller', 'sticky', 'open', 'periodic' or a friction coefficient",            \
            .kinds = KIND(TEXT) | KIND(NUMBER)                                                     \
    }

enum { FIRST_FACE = 1 };
static const param params[] = {
    WALL("walls", all_walls),
    WALL("walls.xmin", walls[0]),
    WALL("walls.xmax", walls[1]),
    WALL("walls.ymin", walls[2]),
    WALL("walls.ymax", walls[3]),
    WALL("walls.zmin", walls[4]),
    WALL("walls.zmax", walls[5]),

    {"domain.min", PARAM_VECTOR, AT(domain.min), 0, ANY, "m",
     "the low corner, where the nodes start", PARAM_REQUIRED},
    {"domain.max", PARAM_VECTOR, AT(domain.max), 0, ANY, "m", "the high corner", PARAM_REQUIRED},
    {"walls.min", PARAM_VECTOR, AT(wall_box.min), 0, ANY, "m",
     "the corner that the low walls move to", PARAM_OPTIONAL | PARAM_LIVE},
    {"walls.max", PARAM_VECTOR, AT(wall_box.max), 0, ANY, "m",
     "the corner that the high walls move to", PARAM_OPTIONAL | PARAM_LIVE},
    {"dx", PARAM_NUMBER, AT(dx), 0, RANGE(1e-10, 1e10), "m",
     "the size of a cell; by default, the longest side / 64", PARAM_OPTIONAL},
    {"solver", PARAM_CHOICE, AT(solver), 0, ANY, "", "the numerical method",
     .choices = solver_names},
    {"gravity", PARAM_VECTOR, AT(gravity), 0, ANY, "m/s^2",
     "the acceleration of free fall; by default, 9.81 along -y", PARAM_OPTIONAL | PARAM_LIVE},
    {"dt", PARAM_NUMBER, AT(dt), 0, POSITIVE, "s",
     "a fixed length for every substep; by default, a stable one is chosen", PARAM_OPTIONAL},
    {"transfer", PARAM_CHOICE, AT(transfer), TRANSFER_AUTO, ANY, "",
     "how velocity passes between particles and grid", .choices = transfer_names},
    {"kernel", PARAM_CHOICE, AT(spline), SPLINE_QUADRATIC, ANY, "",
     "a grid's B-spline, or the smoothing kernel of sph and pbf", .choices = spline_names},
    {"flip", PARAM_NUMBER, AT(flip), 0, RANGE(0, 1), "",
     "FLIP's share of the blend with PIC; by default, 0.95", PARAM_OPTIONAL | PARAM_LIVE},
    {"separation", PARAM_VALUE, offsetof(given, separation), 0, ANY, "", "{ min, max }",
     .kinds = KIND(ARRAY)},
    {"separation.min", PARAM_NUMBER, AT(separation_min), 0, RANGE(0, 1), "",
     "how far asflip moves a compressed particle by its own velocity; by default, 0",
     PARAM_OPTIONAL},
    {"separation.max", PARAM_NUMBER, AT(separation_max), 0, RANGE(0, 1), "",
     "how far asflip moves any other particle by its own velocity; by default, 1", PARAM_OPTIONAL},
    {"damping", PARAM_NUMBER, AT(damping), 0, NON_NEGATIVE, "1/s",
     "the rate at which the grid's velocity decays", PARAM_LIVE},
    {"volume_correction", PARAM_BOOLEAN, AT(volume_correction), 1, ANY, "",
     "whether drift in a liquid's volume is corrected"},
    {"demixing", PARAM_BOOLEAN, AT(demixing), 1, ANY, "",
     "drops too small for the grid rise or sink through another liquid"},
    {"splitting", PARAM_BOOLEAN, AT(splitting), 1, ANY, "",
     "a solid's particle that is stretched too far splits in two"},
    {"soften", PARAM_BOOLEAN, AT(soften), 0, ANY, "",
     "trades the stiffness of all its materials for speed"},
    {"tolerance", PARAM_NUMBER, AT(tolerance), 0, RANGE(0, 1), "",
     "where iterations stop: pbf's mean density error, or incompressible's share of the "
     "divergence; by default, 0.01 or 1e-4",
     PARAM_OPTIONAL},
    {"max_iterations", PARAM_INTEGER, AT(max_iterations), 50, RANGE(1, 10000), "",
     "the most iterations of a solve in pbf or incompressible"},
    {"artificial_viscosity", PARAM_NUMBER, AT(artificial_viscosity), 0.05, RANGE(0, 1), "",
     "Monaghan's alpha, for sph"},
    {"xsph", PARAM_NUMBER, AT(xsph), 0, RANGE(0, 1), "",
     "in pbf, the share of its neighbours' velocity that a particle takes in a substep"},
    {"vorticity_confinement", PARAM_NUMBER, AT(vorticity_confinement), 0, NON_NEGATIVE, "m/s",
     "in pbf, the acceleration per unit of vorticity"},

    {"seed", PARAM_INTEGER, AT(seed), 0, ANY, "", "the seed of all randomness"},
    {"tuning.group_size", PARAM_INTEGER, AT(group_size), 0, RANGE(1, 1024), "",
     "threads in a work group"},
    {"tuning.sort_interval", PARAM_INTEGER, AT(sort_interval), INT32_MAX, RANGE(1, INT32_MAX), "",
     "the most substeps between two sorts"},
};

/* The core's parameters, followed by the parameters that the systems add. */
typedef struct all_params {
    param each[COUNT_OF(params) + MAX_EXTENSION_PARAMS];
} all_params;

static param_table table_of(system_list systems, all_params *all) {
    memcpy(all->each, params, sizeof params);
    size_t added =
        extensions_list_params(systems, OF_SETTINGS, AT(of_systems), all->each + COUNT_OF(params));
    return (param_table){"simulation", all->each, COUNT_OF(params) + added};
}

static mpmrt_status check_systems(errors *errors, const mpmrt_entry *entries, settings *settings) {
    for (system_list each = settings->systems; *each; each++) {
        TRY((*each)->check_settings ? (*each)->check_settings(settings, errors, entries)
                                    : MPMRT_OK);
    }
    return MPMRT_OK;
}

static unsigned solvers_with(const char *key) {
    static const struct {
        const char *key;
        unsigned able;
    } limited[] = {
        {"transfer", BY_GRIDS},
        {"flip", BY_GRIDS},
        {"separation", BY_GRIDS},
        {"volume_correction", BY_GRIDS},
        {"splitting", BY_MPM},
        {"tolerance", BY_PBF | BY_INCOMPRESSIBLE},
        {"max_iterations", BY_PBF | BY_INCOMPRESSIBLE},
        {"artificial_viscosity", BY_MPM | BY_SPH},
        {"xsph", BY_PBF},
        {"vorticity_confinement", BY_PBF},
    };
    for (size_t i = 0; i < COUNT_OF(limited); i++) {
        if (strcmp(key, limited[i].key) == 0 || key_within(key, limited[i].key)) {
            return limited[i].able;
        }
    }
    return BY_ALL;
}

static mpmrt_status check_keys(errors *errors, int solver, const mpmrt_entry *entries) {
    for (; entries && entries->key; entries++) {
        TRY(require_solver(errors, solver, solvers_with(entries->key), "%s", entries->key));
    }
    return MPMRT_OK;
}

static mpmrt_status fit_solver(errors *errors, const mpmrt_entry *entries, settings *settings) {
    int solver = settings->solver;
    TRY(check_keys(errors, solver, entries));
    if (settings->transfer == TRANSFER_AUTO && solver != SOLVER_MPM) {
        TRY(require_solver(errors, solver, entries_find(entries, "transfer").kind ? BY_MPM : BY_ALL,
                           "the transfer 'auto'"));
        settings->transfer = TRANSFER_APIC;
    }
    if (is_able(solver, BY_NEIGHBOURS)) {
        settings->transfer = TRANSFER_PIC; /* there is no affine momentum */
        settings->spline =
            entries_find(entries, "kernel").kind ? settings->spline : SPLINE_WENDLAND;
    }
    if (isnan(settings->tolerance)) {
        settings->tolerance = solver == SOLVER_PBF ? 0.01 : 1e-4;
    }
    return require_solver(errors, solver,
                          settings->spline > SPLINE_CUBIC ? BY_NEIGHBOURS : BY_GRIDS,
                          "the kernel '%s'", spline_names[settings->spline]);
}

static mpmrt_status read_wall(errors *errors, const char *name, mpmrt_value value, wall *wall) {
    const param kind = {"wall", PARAM_CHOICE, offsetof(struct wall, kind), .choices = wall_names};
    const param friction = {name, PARAM_NUMBER, offsetof(struct wall, friction),
                            0,    NON_NEGATIVE, ""};
    int dimension = 0;
    *wall = (struct wall){WALL_SLIP, 0};
    if (value.kind == MPMRT_KIND_NONE) {
        return MPMRT_OK;
    }
    return param_store(value.kind == MPMRT_KIND_TEXT ? &kind : &friction, errors, value, &dimension,
                       wall);
}

static mpmrt_status read_walls(errors *errors, given *given) {
    for (int face = 0; face < MAX_FACES; face++) {
        const char *name = params[FIRST_FACE + face].name;
        bool own = given->walls[face].kind != MPMRT_KIND_NONE;
        if (own && face >= 2 * given->settings.dimension) {
            return REFUSE(errors, "%s is given, but the domain is 2D", name);
        }
        TRY(read_wall(errors, own ? name : "walls", own ? given->walls[face] : given->all_walls,
                      &given->settings.walls[face]));
    }
    for (int face = 0; face < 2 * given->settings.dimension; face++) {
        const wall *walls = given->settings.walls;
        if (walls[face].kind == WALL_PERIODIC && walls[face ^ 1].kind != WALL_PERIODIC) {
            return REFUSE(errors, "%s is periodic, so %s must be too",
                          params[FIRST_FACE + face].name, params[FIRST_FACE + (face ^ 1)].name);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status check_wall_box(errors *errors, const settings *settings) {
    for (int face = 0; face < 2 * settings->dimension; face++) {
        int axis = face / 2;
        double low = settings->domain.min.at[axis];
        double high = settings->domain.max.at[axis];
        const bounds *box = &settings->wall_box;
        double place = (face % 2 ? box->max : box->min).at[axis];
        const char *name = params[FIRST_FACE + face].name;
        if (place < low || place > high) {
            return REFUSE(errors, "%s cannot go to %g m, outside the domain's %g to %g m", name,
                          place, low, high);
        }
        if (place != (face % 2 ? high : low) && !is_solid(settings->walls[face])) {
            return REFUSE(errors, "%s is %s, so it cannot move", name,
                          wall_names[settings->walls[face].kind]);
        }
        if (box->max.at[axis] - box->min.at[axis] < 0.999 * settings->dx) {
            return REFUSE(errors,
                          "the walls must stay dx = %g m apart, but along %c min is %g and "
                          "max is %g",
                          settings->dx, "xyz"[axis], box -> min.at[axis], box->max.at[axis]);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status check_flip(errors *errors, const settings *settings) {
    if (!blends_flip(settings) && !isnan(settings->flip)) {
        return REFUSE(
            errors, "flip goes with the transfer 'flip', 'aflip' or 'asflip', and not with %s'%s'",
            settings->transfer == TRANSFER_AUTO ? "'apic' or the default, " : "",
            transfer_names[settings->transfer]);
    }
    return MPMRT_OK;
}

static mpmrt_status read_separation(errors *errors, given *given) {
    settings *settings = &given->settings;
    if (given->separation.kind) {
        const param pair = {"separation", PARAM_VECTOR, 0, 0, RANGE(0, 1), ""};
        vector values;
        TRY(param_store(&pair, errors, given->separation, &(int){2}, &values));
        settings->separation_min = values.at[0];
        settings->separation_max = values.at[1];
    }
    if (settings->transfer != TRANSFER_ASFLIP) {
        return isnan(settings->separation_min) && isnan(settings->separation_max)
                   ? MPMRT_OK
                   : REFUSE(errors, "separation goes with the transfer 'asflip', and not with '%s'",
                            transfer_names[settings->transfer]);
    }
    settings->separation_min = fmax(settings->separation_min, 0); /* fmax and fmin ignore a NaN */
    settings->separation_max = fmin(settings->separation_max, 1);
    if (settings->separation_min > settings->separation_max) {
        return REFUSE(errors, "separation has a min of %g, above its max of %g",
                      settings->separation_min, settings->separation_max);
    }
    return MPMRT_OK;
}

/* Makes the axis a whole number of blocks, if it misses that only by the rounding of dx. */
static mpmrt_status fit_period(errors *errors, settings *settings, int axis, double *cells) {
    lattice *lattice = &settings->lattice;
    double blocks = fmax(round(*cells / lattice->block), 1);
    if (fabs(*cells / (blocks * lattice->block) - 1) > 1e-6) {
        return REFUSE(errors,
                      "the periodic axis %c is %.7g cells long, and must be a multiple of %d: the "
                      "nearest dx that fits is %.9g m",
                      "xyz"[axis], *cells, lattice -> block,
                      *cells * settings -> dx / (blocks * lattice->block));
    }
    lattice->period[axis] = blocks;
    *cells = blocks * lattice->block;
    return MPMRT_OK;
}

static mpmrt_status lay_out_lattice(errors *errors, settings *settings, vector size) {
    lattice *lattice = &settings->lattice;
    lattice->block = settings->dimension == 3 ? 4 : 8;
    lattice->margin = lattice->block + 1;
    double blocks = 1;
    double cells = 1;
    for (int axis = 0; axis < settings->dimension; axis++) {
        double length = size.at[axis] / settings->dx;
        length = ldexp(round(ldexp(length, FRACTION_BITS)), -FRACTION_BITS);
        if (length < 1) {
            return REFUSE(errors, "dx = %g m is more than the domain's size along %c, %g m",
                          settings->dx, "xyz"[axis], size.at[axis]);
        }
        if (settings->walls[2 * (size_t)axis].kind == WALL_PERIODIC) {
            TRY(fit_period(errors, settings, axis, &length));
        }
        lattice->end[axis] = lattice->margin + length;
        lattice->block_span[axis] = floor((lattice->end[axis] + 3) / lattice->block) + 2;
        blocks *= length < 0x1p26 ? lattice->block_span[axis] : INFINITY;
        cells *= length;
    }
    if (blocks >= UINT32_MAX) {
        return FAIL(errors, MPMRT_ERROR_MEMORY,
                    "dx = %g m cuts the domain into %.3g cells, too many to address in GPU memory; "
                    "use a larger dx",
                    settings->dx, cells);
    }
    return MPMRT_OK;
}

mpmrt_status settings_create(system_list systems, errors *errors, const mpmrt_entry *entries,
                             settings *settings) {
    given given = {.settings.systems = systems};
    TRY(params_create(table_of(systems, &(all_params){0}), errors, entries, 0, &given));
    struct settings *made = &given.settings;
    made->dimension = made->domain.min.size;
    TRY(fit_solver(errors, entries, made));
    TRY(bounds_check(made->domain, errors, "the domain"));
    if (made->wall_box.min.size || made->wall_box.max.size) {
        return REFUSE(errors, "the walls begin at the domain's faces: assign sim.walls.min and "
                              "sim.walls.max once the simulation is made");
    }
    made->wall_box = made->domain;
    vector size = bounds_size(made->domain);
    if (isnan(made->dx)) {
        made->dx = vector_largest(size) / 64;
    }
    if (made->gravity.size == 0) {
        made->gravity = (vector){{0, -9.81, 0}, made->dimension};
    }
    if (blends_flip(made) && isnan(made->flip)) {
        made->flip = 0.95;
    }
    TRY(check_flip(errors, made));
    TRY(read_separation(errors, &given));
    TRY(read_walls(errors, &given));
    TRY(check_systems(errors, entries, made));
    TRY(lay_out_lattice(errors, made, size));
    *settings = *made;
    return MPMRT_OK;
}

mpmrt_status settings_assign(settings *settings, errors *errors, const mpmrt_entry *entries,
                             bool *changed) {
    const given before = {.settings = *settings};
    given given = before;
    all_params all;
    param_table table = table_of(settings->systems, &all);
    TRY(check_keys(errors, settings->solver, entries));
    TRY(params_assign(table, errors, entries, settings->dimension, &given));
    TRY(check_flip(errors, &given.settings));
    TRY(check_wall_box(errors, &given.settings));
    TRY(check_systems(errors, entries, &given.settings));
    *settings = given.settings;
    *changed = !params_equal(table, &before, &given);
    return MPMRT_OK;
}

void settings_report(const settings *settings, bool only_fixed, report *report) {
    given given = {.settings = *settings};
    all_params all;
    param_table table = table_of(settings->systems, &all);
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (only_fixed && (param->flags & PARAM_LIVE || key_within(param->name, "tuning"))) {
            continue;
        }
        if (is_able(settings->solver, solvers_with(param->name))) {
            params_report((param_table){"", param, 1}, &given, report);
        } else if (param->type < PARAM_GROUP) {
            report_add(report, param->name, (mpmrt_value){0});
        }
    }
    for (int face = 0; face < 2 * settings->dimension; face++) {
        wall wall = settings->walls[face];
        report_add(report, params[FIRST_FACE + face].name,
                   wall.friction > 0 ? MPMRT_NUMBER(wall.friction)
                                     : MPMRT_TEXT(wall_names[wall.kind]));
    }
}

double squared_fall_speed(const settings *settings) {
    vector size = bounds_size(settings->domain);
    double work = 0;
    for (int axis = 0; axis < settings->dimension; axis++) {
        work += fabs(settings->gravity.at[axis]) * size.at[axis];
    }
    return 2 * work;
}

double squared_driven_speed(const settings *settings, double acceleration) {
    vector size = bounds_size(settings->domain);
    return squared_fall_speed(settings) + 2 * acceleration * vector_largest(size);
}

double typical_speed(const settings *settings) {
    double squared = squared_fall_speed(settings);
    return sqrt(squared > 0 ? squared : 2 * 9.81 * bounds_size(settings->domain).at[1]);
}
