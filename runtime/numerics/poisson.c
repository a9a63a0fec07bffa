#include "numerics/poisson.h"

#include <stdio.h>

void poisson_init(poisson *poisson, gpu *gpu, memory_account *account, int dimension) {
    buffer empty = buffer_named(gpu, account, "poisson");
    *poisson = (struct poisson){dimension, .links = empty, .planes = empty, .solution = empty,
                                .parts = empty};
}

void poisson_free(poisson *poisson) {
    buffer *all[] = {&poisson->links, &poisson->planes, &poisson->solution, &poisson->parts};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_release(all[i]);
    }
}

static size_t count_in(const poisson *poisson, int level) {
    const double *size = poisson->levels[level];
    return (size_t)(size[0] * size[1] * size[2]);
}

static mpmrt_status find_kernels(poisson *poisson) {
    gpu *gpu = poisson->links.gpu;
    char defines[64];
    for (int stage = 0; stage <= MG_BOTTOM; stage++) {
        snprintf(defines, sizeof defines, "#define DIM %d\n#define STAGE %d", poisson->dimension,
                 stage);
        TRY(kernel_get(gpu, (shader){"numerics/multigrid.comp", defines},
                       &poisson->multigrid[stage]));
    }
    return kernel_get(gpu, (shader){"numerics/conjugate.comp", defines}, &poisson->conjugate);
}

mpmrt_status poisson_resize(poisson *poisson, const double *size) {
    poisson->plane_size = 0;
    poisson->level_count = 0;
    for (double longest = INFINITY; longest > 2 && poisson->level_count < POISSON_LEVELS;) {
        double *level = poisson->levels[poisson->level_count];
        for (int axis = 0; axis < 3; axis++) {
            level[axis] =
                axis < poisson->dimension ? ceil(ldexp(size[axis], -poisson->level_count)) : 1;
        }
        level[3] = (double)poisson->plane_size;
        longest = fmax(fmax(level[0], level[1]), level[2]);
        poisson->plane_size += count_in(poisson, poisson->level_count++);
    }
    poisson->cell_count = count_in(poisson, 0);
    TRY(buffer_reserve_ahead(&poisson->links, poisson->plane_size * sizeof(float[4])));
    TRY(buffer_reserve_ahead(&poisson->planes,
                             poisson->plane_size * sizeof(float[POISSON_PLANES])));
    TRY(buffer_reserve_ahead(&poisson->solution, poisson->cell_count * sizeof(double)));
    TRY(buffer_reserve(&poisson->parts, sizeof(float[CG_SUMS][CG_GROUP][2])));
    return poisson->conjugate ? MPMRT_OK : find_kernels(poisson);
}

void poisson_bind(const poisson *poisson, kernel *kernel) {
    kernel_offer_buffer(kernel, "poisson_links", &poisson->links);
    kernel_offer_buffer(kernel, "poisson_planes", &poisson->planes);
    kernel_offer_buffer(kernel, "poisson_solution", &poisson->solution);
    kernel_offer(kernel, "plane_size", (double)poisson->plane_size);
    kernel_offer(kernel, "cell_count", (double)poisson->cell_count);
    kernel_offer_all(kernel, "grid_size", poisson->levels[0]);
}

static void bind_multigrid(const poisson *poisson) {
    for (int stage = 0; stage <= MG_BOTTOM; stage++) {
        kernel *kernel = poisson->multigrid[stage];
        poisson_bind(poisson, kernel);
        kernel_set_all(kernel, "levels", poisson->levels[0]);
        kernel_set(kernel, "last_level", poisson->level_count - 1);
    }
}

/* ---- Multigrid ------------------------------------------------------------------------------- */

static void run_level(const poisson *poisson, int stage, int level) {
    kernel_set(poisson->multigrid[stage], "level", level);
    kernel_run(poisson->multigrid[stage], stage == MG_BOTTOM ? 1 : count_in(poisson, level));
}

void poisson_prepare(const poisson *poisson) {
    bind_multigrid(poisson);
    for (int level = 0; level < poisson->level_count; level++) {
        if (level > 0) {
            run_level(poisson, MG_COARSEN, level);
        }
        run_level(poisson, MG_INVERT, level);
    }
}

static void v_cycle(const poisson *poisson) {
    /* Levels this small take less time than a dispatch, so one work group runs them all. */
    const size_t bottom_cells = poisson->links.gpu->software ? 64 : 1024;
    int level = 0;
    while (count_in(poisson, level) > bottom_cells) {
        run_level(poisson, MG_SMOOTH, level);
        run_level(poisson, MG_RESTRICT, ++level);
    }
    run_level(poisson, MG_BOTTOM, level);
    while (level-- > 0) {
        run_level(poisson, MG_PROLONG, level);
        run_level(poisson, MG_POST_SMOOTH, level);
    }
}

/* ---- Conjugate gradients --------------------------------------------------------------------- */

static size_t groups_of(const poisson *poisson) {
    return (size_t)fmin(ceil((double)poisson->cell_count / (4 * CG_GROUP)), CG_GROUP);
}

static void run_stage(const poisson *poisson, int stage) {
    kernel_set(poisson->conjugate, "stage", stage);
    kernel_run_groups(poisson->conjugate, groups_of(poisson));
}

typedef struct residual {
    double length, greatest;
} residual;

static residual read_residual(const poisson *poisson) {
    float parts[CG_GROUP][2];
    residual found = {0};
    buffer_read(&poisson->parts, 0, groups_of(poisson) * sizeof *parts, parts);
    for (size_t i = 0; i < groups_of(poisson); i++) {
        found = (residual){found.length + parts[i][0], fmax(found.greatest, parts[i][1])};
    }
    return (residual){sqrt(found.length), found.greatest};
}

static void iterate(const poisson *poisson, const poisson_goal *goal, int64_t iteration) {
    kernel_set(poisson->conjugate, "iteration", (double)iteration);
    v_cycle(poisson);
    run_stage(poisson, CG_DOT_RZ);
    run_stage(poisson, CG_NEW_DIRECTION);
    run_level(poisson, MG_MULTIPLY, 0);
    if (goal->add_term) {
        goal->add_term(goal->user);
    }
    run_stage(poisson, CG_DOT_PAP);
    run_stage(poisson, CG_STEP);
}

poisson_outcome poisson_solve(const poisson *poisson, poisson_goal goal) {
    bind_multigrid(poisson);
    poisson_bind(poisson, poisson->conjugate);
    kernel_bind(poisson->conjugate, "sum_parts", &poisson->parts);
    kernel_set(poisson->conjugate, "resumes", goal.resumes);
    run_stage(poisson, CG_BEGIN);
    const residual first = read_residual(poisson);
    residual left = first;
    for (int64_t iterations = 0;; iterations++) {
        bool has_converged =
            left.greatest <= goal.floor || (left.greatest <= goal.share * first.greatest &&
                                            left.length <= goal.share * first.length);
        if (has_converged || iterations == goal.max_iterations || !isfinite(left.length)) {
            return (poisson_outcome){iterations, first.greatest, left.greatest, has_converged};
        }
        iterate(poisson, &goal, iterations);
        left = read_residual(poisson);
    }
}
