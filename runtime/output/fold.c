#include "output/fold.h"

#include "base/scratch.h"
#include "output/shared.h"

/* Enough groups to fill a GPU, and few enough for the host to combine. They decide the order of
 * the sums, so no device or setting may change them. */
enum { MOST_GROUPS = 1024, LEAST_ROWS_PER_THREAD = 8 };

static size_t divide_up(size_t count, size_t by) {
    return (count + by - 1) / by;
}

static double combine(reduction reduction, double a, double b) {
    return reduction == REDUCE_SUM || isnan(a) || isnan(b) ? a + b
           : reduction == REDUCE_MIN                       ? fmin(a, b)
                                                           : fmax(a, b);
}

mpmrt_status fold_chosen(world *world, kernel *kernel, reduction reduction, int width,
                         double *results) {
    size_t rows = divide_up(world->particles.count, (size_t)MOST_GROUPS * FOLD_GROUP);
    rows = rows > LEAST_ROWS_PER_THREAD ? rows : LEAST_ROWS_PER_THREAD;
    size_t groups = divide_up(world->particles.count, rows * FOLD_GROUP);
    size_t count = groups * (size_t)width;
    int folding = folding_for(reduction);
    double neutral = folding == 0 ? 0 : -folding * (double)INFINITY;
    SCRATCH(double, of_groups, count, world->errors);
    if (groups > 0) {
        TRY(buffer_reserve(&world->scratch, count * sizeof(double)));
        kernel_bind(kernel, "particle_of_row", &world->particles.spare[0]);
        kernel_bind(kernel, "group_results", &world->scratch);
        kernel_set(kernel, "rows_per_thread", (double)rows);
        kernel_offer(kernel, "folding", folding);
        kernel_run_groups(kernel, groups);
        buffer_read(&world->scratch, 0, count * sizeof(double), of_groups);
    }
    for (int k = 0; k < width; k++) {
        results[k] = k == 0 ? 0 : neutral;
        for (size_t i = (size_t)k; i < count; i += (size_t)width) {
            results[k] = combine(k == 0 ? REDUCE_SUM : reduction, results[k], of_groups[i]);
        }
    }
    return gpu_check(world->gpu);
}
