#include "numerics/poisson.h"

#include <stdio.h>

static const char SOLVER[] = "numerics/conjugate.comp", PREPARER[] = "numerics/multigrid.comp";

/* How the work is cut up, on llvmpipe and on a GPU. */
typedef struct division {
    int group_size, items_per_thread, most_jobs;
    int bottom_cells; /* levels this small take less time than a phase, so one job runs them all */
} division;

/* Most GPUs hold a whole phase of a relay at once, with a group on each multiprocessor. */
static division division_of(const poisson *poisson) {
    if (poisson->links.gpu->has_cpu_shaders) {
        return (division){64, 8, POISSON_JOBS, 96};
    }
    return poisson->relay.is_on ? (division){1024, 1, 128, 1400}
                                : (division){256, 1, POISSON_JOBS, 1400};
}

void poisson_init(poisson *poisson, gpu *gpu, memory_account *account, int dimension) {
    buffer empty = buffer_named(gpu, account, "poisson");
    *poisson = (struct poisson){dimension, .links = empty, .planes = empty, .solution = empty,
                                .progress = empty};
    relay_init(&poisson->relay, gpu, account);
}

void poisson_free(poisson *poisson) {
    buffer *all[] = {&poisson->links, &poisson->planes, &poisson->solution, &poisson->progress};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_release(all[i]);
    }
    relay_free(&poisson->relay);
}

static size_t count_in(const poisson *poisson, int level) {
    const double *size = poisson->levels[level];
    return (size_t)(size[0] * size[1] * size[2]);
}

typedef struct defines {
    char text[128];
} defines;

static defines defines_for(const poisson *poisson, int stage) {
    division division = division_of(poisson);
    defines defines;
    snprintf(defines.text, sizeof defines.text,
             "#define DIM %d\n#define GROUP_SIZE %d\n#define BOTTOM_CELLS %d\n#define STAGE %d",
             poisson->dimension, division.group_size, division.bottom_cells,
             relay_variant(&poisson->relay, stage));
    return defines;
}

/* How many of `stages` differ. */
static int variant_count(const poisson *poisson) {
    return poisson->relay.is_on ? 1 : POISSON_STAGES;
}

void poisson_request_kernels(const poisson *poisson) {
    gpu *gpu = poisson->links.gpu;
    if (poisson->preparer) {
        return;
    }
    for (int stage = 0; stage < variant_count(poisson); stage++) {
        defines defines = defines_for(poisson, stage);
        kernel_request(gpu, (shader){SOLVER, defines.text});
    }
    defines defines = defines_for(poisson, 0);
    kernel_request(gpu, (shader){PREPARER, defines.text});
}

static mpmrt_status find_kernels(poisson *poisson) {
    gpu *gpu = poisson->links.gpu;
    for (int stage = 0; stage < POISSON_STAGES; stage++) {
        defines defines = defines_for(poisson, stage);
        TRY(kernel_get(gpu, (shader){SOLVER, defines.text}, &poisson->stages[stage]));
    }
    defines defines = defines_for(poisson, 0);
    return kernel_get(gpu, (shader){PREPARER, defines.text}, &poisson->preparer);
}

/* There are at least two levels, since the finest is never part of the bottom. */
static void lay_out_levels(poisson *poisson, const double *size) {
    int count = 0;
    poisson->plane_size = 0;
    for (double longest = INFINITY; (longest > 2 || count < 2) && count < POISSON_LEVELS;) {
        double *level = poisson->levels[count];
        for (int axis = 0; axis < 3; axis++) {
            level[axis] = axis < poisson->dimension ? ceil(ldexp(size[axis], -count)) : 1;
        }
        level[3] = (double)poisson->plane_size;
        longest = fmax(fmax(level[0], level[1]), level[2]);
        poisson->plane_size += count_in(poisson, count++);
    }
    poisson->level_count = count;
    poisson->cell_count = count_in(poisson, 0);
    poisson->bottom_level = 1;
    while ((double)poisson->plane_size - poisson->levels[poisson->bottom_level][3] >
           division_of(poisson).bottom_cells) {
        poisson->bottom_level++;
    }
}

mpmrt_status poisson_resize(poisson *poisson, const double *size) {
    lay_out_levels(poisson, size);
    TRY(buffer_reserve_ahead(&poisson->links, poisson->plane_size * sizeof(float[4])));
    TRY(buffer_reserve_ahead(&poisson->planes,
                             poisson->plane_size * sizeof(float[POISSON_PLANES])));
    TRY(buffer_reserve_ahead(&poisson->solution, poisson->cell_count * sizeof(float2)));
    TRY(buffer_reserve(&poisson->progress,
                       sizeof(poisson_status) + sizeof(float2[CG_SUMS * POISSON_JOBS + 1])));
    TRY(relay_reserve(&poisson->relay));
    return poisson->preparer ? MPMRT_OK : find_kernels(poisson);
}

void poisson_bind(const poisson *poisson, kernel *kernel) {
    kernel_offer_buffer(kernel, "poisson_links", &poisson->links);
    kernel_offer_buffer(kernel, "poisson_planes", &poisson->planes);
    kernel_offer_buffer(kernel, "poisson_solution", &poisson->solution);
    kernel_offer(kernel, "plane_size", (double)poisson->plane_size);
    kernel_offer(kernel, "cell_count", (double)poisson->cell_count);
    kernel_offer_all(kernel, "grid_size", poisson->levels[0]);
}

static void bind_levels(const poisson *poisson, kernel *kernel) {
    poisson_bind(poisson, kernel);
    kernel_set_all(kernel, "levels", poisson->levels[0]);
    kernel_set(kernel, "last_level", poisson->level_count - 1);
}

static size_t jobs_for(const poisson *poisson, int level) {
    division division = division_of(poisson);
    double each = division.group_size * division.items_per_thread;
    return (size_t)fmin(ceil((double)count_in(poisson, level) / each), division.most_jobs);
}

/* ---- Multigrid ------------------------------------------------------------------------------- */

void poisson_prepare(poisson *poisson) {
    bind_levels(poisson, poisson->preparer);
    for (int level = 0; level < poisson->level_count; level++) {
        relay_add(&poisson->relay, poisson->preparer, (phase){0, level, jobs_for(poisson, level)});
    }
    relay_finish(&poisson->relay);
}

static void run(poisson *poisson, int stage, int argument, size_t jobs) {
    relay_add(&poisson->relay, poisson->stages[stage], (phase){stage, argument, jobs});
}

static void v_cycle(poisson *poisson) {
    for (int level = 0; level < poisson->bottom_level; level++) {
        run(poisson, MG_SMOOTH, level, jobs_for(poisson, level));
        run(poisson, MG_RESTRICT, level + 1, jobs_for(poisson, level));
    }
    run(poisson, MG_BOTTOM, 0, 1);
    for (int level = poisson->bottom_level - 1; level >= 0; level--) {
        run(poisson, MG_PROLONG, level, jobs_for(poisson, level));
        run(poisson, MG_POST_SMOOTH, level, jobs_for(poisson, level));
    }
}

/* ---- Conjugate gradients --------------------------------------------------------------------- */

static void bind_goal(const poisson *poisson, const poisson_goal *goal) {
    for (int stage = 0; stage < variant_count(poisson); stage++) {
        kernel *kernel = poisson->stages[stage];
        bind_levels(poisson, kernel);
        kernel_bind(kernel, "poisson_progress", &poisson->progress);
        kernel_set(kernel, "bottom_level", poisson->bottom_level);
        kernel_set(kernel, "part_count", (double)jobs_for(poisson, 0));
        kernel_set(kernel, "max_iterations", fmin((double)goal->max_iterations, INT32_MAX));
        kernel_set(kernel, "share", goal->share);
        kernel_set(kernel, "enough", goal->floor);
        kernel_set(kernel, "resumes", goal->resumes);
    }
}

static void step_along_direction(poisson *poisson, const poisson_goal *goal, bool is_guess) {
    size_t jobs = jobs_for(poisson, 0);
    run(poisson, CG_MULTIPLY, 0, jobs);
    if (goal->add_term) {
        relay_finish(&poisson->relay);
        goal->add_term(goal->user);
        run(poisson, CG_MEASURE, 0, jobs);
    }
    run(poisson, CG_STEP, is_guess, jobs);
}

static void iterate(poisson *poisson, const poisson_goal *goal) {
    v_cycle(poisson);
    run(poisson, CG_TURN, 0, jobs_for(poisson, 0));
    step_along_direction(poisson, goal, false);
    run(poisson, CG_JUDGE, false, 1);
}

static poisson_status read_status(const poisson *poisson) {
    poisson_status status;
    buffer_read(&poisson->progress, 0, sizeof status, &status);
    return status;
}

/* One dispatch must stay well under the seconds after which a desktop resets its GPU. llvmpipe
 * ends a shader's loops far sooner than that. */
static bool fits_one_dispatch(const poisson *poisson, const poisson_goal *goal) {
    enum { OTHER_PHASES = 9 };
    double most_work = poisson->links.gpu->software ? 0x1p22 : 0x1p29;
    double work = (double)goal->max_iterations * ((double)poisson->cell_count + 0x1p16);
    return poisson->relay.is_on && !goal->add_term && work <= most_work &&
           4 * poisson->bottom_level + OTHER_PHASES <= RELAY_PHASES;
}

void poisson_start(poisson *poisson, poisson_goal goal) {
    bind_goal(poisson, &goal);
    run(poisson, CG_BEGIN, goal.has_guess, jobs_for(poisson, 0));
    if (goal.has_guess) {
        step_along_direction(poisson, &goal, true);
    }
    run(poisson, CG_JUDGE, true, 1);
    if (fits_one_dispatch(poisson, &goal)) {
        relay_begin_loop(&poisson->relay);
        iterate(poisson, &goal);
        relay_finish_loop(&poisson->relay, goal.max_iterations);
        return;
    }
    relay_finish(&poisson->relay);
    while (!read_status(poisson).is_over) {
        iterate(poisson, &goal);
        relay_finish(&poisson->relay);
    }
}

poisson_outcome poisson_read_outcome(const poisson *poisson) {
    poisson_status status = read_status(poisson);
    return (poisson_outcome){status.iterations, status.before, status.after, status.has_converged};
}
