/* Sorts the particles into bins, for neighbour lists or for a grid. */
#include "constitutive/liquids.h"
#include "solvers/common/passes.h"
#include "solvers/common/shared.h"

/* Empty cells around a grid's particles, for their splines to reach. */
enum { GRID_MARGIN = 3 };

/* A grid uses the bins as its cells, so they need a margin and cannot be folded. */
static bool needs_grid(const stepper *stepper) {
    return stepper->method->scatter || liquids_of(stepper->world, stepper->is_coupled).has_tension;
}

/* Bins begin at multiples of their width, so that no result depends on the bounds. */
static bin_frame frame_for(const stepper *stepper, const readings *bounds) {
    const settings *settings = &stepper->world->settings;
    const lattice *lattice = &settings->lattice;
    double cell = ldexp(1, stepper->point_bits);
    double radius = stepper->method->list_radius;
    double width = radius > 0 ? ceil(radius * cell) + 1 : cell;
    double margin = needs_grid(stepper) ? GRID_MARGIN : 1;
    bin_frame frame = {.span = {1, 1, 1}, .unit = 1 / cell};
    for (int axis = 0; axis < settings->dimension; axis++) {
        double lap = frame.lap[axis] = lattice->period[axis] * lattice->block * cell;
        double first = floor(bounds->lowest[axis] / width) - margin;
        frame.span[axis] = lap > 0 ? floor(lap / width)
                                   : floor(bounds->highest[axis] / width) + margin + 1 - first;
        frame.width[axis] = lap > 0 ? floor(lap / frame.span[axis]) : width;
        frame.origin[axis] = lap > 0 ? lattice->margin * cell : first * width;
    }
    return frame;
}

/* Halves the table, which wraps around, until its size follows the number of particles and not the
 * space between them. */
static void fold(bin_frame *frame, size_t particles) {
    double *span = frame->span;
    while (span[0] * span[1] * span[2] > 2 * (double)particles + 4096) {
        int longest = -1;
        for (int axis = 0; axis < 3; axis++) {
            bool may_fold = frame->lap[axis] == 0 && span[axis] >= 6;
            longest = may_fold && (longest < 0 || span[axis] > span[longest]) ? axis : longest;
        }
        if (longest < 0) {
            return;
        }
        span[longest] = ceil(span[longest] / 2);
    }
}

static mpmrt_status locate(stepper *stepper, double lead, readings *bounds) {
    world *world = stepper->world;
    kernel *kernel = NULL;
    TRY(particles_reserve_spare(&world->particles));
    TRY(bins_reserve(&stepper->bins, world->particles.capacity));
    TRY(gauges_clear(&stepper->gauges, 0, GAUGES));
    TRY(stepper_kernel(stepper, "solvers/common/locate.comp", "", &kernel));
    kernel_set(kernel, "lead", lead / world->settings.dx);
    size_t per_thread = gpu_items_per_thread(world->gpu, world->particles.count);
    kernel_set(kernel, "per_thread", (double)per_thread);
    kernel_run(kernel, (world->particles.count + per_thread - 1) / per_thread);
    *bounds = gauges_read(&stepper->gauges);
    return MPMRT_OK;
}

mpmrt_status pass_sort(stepper *stepper, double lead) {
    particles *particles = &stepper->world->particles;
    readings bounds;
    timer_mark(&stepper->world->timer, "sort", 1);
    TRY(locate(stepper, lead, &bounds));
    if (bounds.kept > 0) {
        bin_frame frame = frame_for(stepper, &bounds);
        if (!needs_grid(stepper)) {
            fold(&frame, bounds.kept);
        }
        TRY(bins_sort(&stepper->bins, frame, particles->count, bounds.kept));
        TRY(stepper_pass(stepper, "solvers/common/permute.comp", ""));
    }
    particles_swap(particles);
    particles->count = bounds.kept;
    return MPMRT_OK;
}
