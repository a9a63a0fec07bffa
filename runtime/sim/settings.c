#include "sim/settings.h"

/* Walls arrive as names or numbers, for all faces or by face. */
typedef struct given {
    settings settings;
    mpmrt_value all_walls, walls[MAX_FACES];
} given;

static const char *const solver_names[] = {"mpm", NULL};
static const char *const wall_names[] = {"slip", "roller", "sticky", "open", NULL};

#define AT(member) offsetof(given, settings.member)
#define WALL(name, member)                                                                         \
    {                                                                                              \
        name, PARAM_VALUE, offsetof(given, member), 0, ANY, "",                                    \
            "'slip', 'roller', 'sticky', 'open' or a friction coefficient",                        \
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
    {"domain.min", PARAM_VECTOR, AT(domain.min), 0, ANY, "m", "the low corner", PARAM_REQUIRED},
    {"domain.max", PARAM_VECTOR, AT(domain.max), 0, ANY, "m", "the high corner", PARAM_REQUIRED},
    {"dx", PARAM_NUMBER, AT(dx), 0, RANGE(1e-10, 1e10), "m", "cell size", PARAM_OPTIONAL},
    {"solver", PARAM_CHOICE, AT(solver), 0, ANY, "", "the method", .choices = solver_names},
    {"gravity", PARAM_VECTOR, AT(gravity), 0, ANY, "m/s^2", "acceleration of free fall",
     PARAM_OPTIONAL | PARAM_LIVE},
    {"dt", PARAM_NUMBER, AT(dt), 0, POSITIVE, "s", "a fixed substep", PARAM_OPTIONAL},
    {"damping", PARAM_NUMBER, AT(damping), 0, NON_NEGATIVE, "1/s", "on grid velocity", PARAM_LIVE},
    {"volume_correction", PARAM_BOOLEAN, AT(volume_correction), 1, ANY, "",
     "keeps a liquid's volume"},
    {"seed", PARAM_INTEGER, AT(seed), 0, ANY, "", "of all randomness"},
    {"tuning.group_size", PARAM_INTEGER, AT(group_size), 0, RANGE(1, 1024), "",
     "threads in a work group"},
    {"tuning.sort_interval", PARAM_INTEGER, AT(sort_interval), INT32_MAX, RANGE(1, INT32_MAX), "",
     "the most substeps between two sorts"},
};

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

mpmrt_status settings_create(errors *errors, const mpmrt_entry *entries, settings *settings) {
    given given = {0};
    TRY(params_create(PARAM_TABLE("simulation", params), errors, entries, 0, &given));
    struct settings *made = &given.settings;
    made->dimension = made->domain.min.size;
    TRY(bounds_check(made->domain, errors, "the domain"));
    vector size = vector_subtract(made->domain.max, made->domain.min);
    if (isnan(made->dx)) {
        made->dx = vector_largest(size) / 64;
    }
    if (made->gravity.size == 0) {
        made->gravity = (vector){{0, -9.81, 0}, made->dimension};
    }
    TRY(read_walls(errors, &given));
    TRY(lay_out_lattice(errors, made, size));
    *settings = *made;
    return MPMRT_OK;
}

mpmrt_status settings_assign(settings *settings, errors *errors, const mpmrt_entry *entries,
                             bool *changed) {
    const given before = {.settings = *settings};
    given given = before;
    TRY(params_assign(PARAM_TABLE("simulation", params), errors, entries, settings->dimension,
                      &given));
    *settings = given.settings;
    *changed = !params_equal(PARAM_TABLE("simulation", params), &before, &given);
    return MPMRT_OK;
}

void settings_report(const settings *settings, report *report) {
    given given = {.settings = *settings};
    params_report(PARAM_TABLE("simulation", params), &given, report);
    for (int face = 0; face < 2 * settings->dimension; face++) {
        wall wall = settings->walls[face];
        report_add(report, params[FIRST_FACE + face].name,
                   wall.friction > 0 ? MPMRT_NUMBER(wall.friction)
                                     : MPMRT_TEXT(wall_names[wall.kind]));
    }
}

double squared_fall_speed(const settings *settings) {
    vector size = vector_subtract(settings->domain.max, settings->domain.min);
    double work = 0;
    for (int axis = 0; axis < settings->dimension; axis++) {
        work += fabs(settings->gravity.at[axis]) * size.at[axis];
    }
    return 2 * work;
}
