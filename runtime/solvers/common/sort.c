/* Sorts the particles' points into bins, for neighbour lists or for a grid. */
#include "constitutive/liquids.h"
#include "solvers/common/passes.h"

/* Empty cells around a grid's particles, for their splines to reach. */
enum { GRID_MARGIN = 3 };

/* A bin is cut into this many along the last axis, so that a search need not test all its points.
 */
enum { SLICES = 4 };

static const char LOCATE[] = "solvers/common/locate.comp",
                  COMPACT[] = "solvers/common/compact.comp";
static const char MARKING[] = "#define STAGE mark_bins", LOCATING[] = "#define STAGE locate";

bool needs_grid(const stepper *stepper) {
    return stepper->method->scatter || liquids_of(stepper->world, stepper->is_coupled).has_tension;
}

/* Covers the plan's bounds, and `reach` more cells. Bins begin at multiples of their width, so that
 * no result depends on the bounds. */
static bin_frame frame_for(const stepper *stepper, double reach) {
    const settings *settings = &stepper->world->settings;
    const lattice *lattice = &settings->lattice;
    const particle_extrema *all = &stepper->plan.extrema.all;
    double cell = ldexp(1, stepper->point_bits);
    double radius = stepper->method->list_radius;
    double width = radius > 0 ? SLICES * ceil((radius * cell + 1) / SLICES) : cell;
    double margin = needs_grid(stepper) ? GRID_MARGIN : 1;
    bin_frame frame = {.span = {1, 1, 1}, .unit = 1 / cell};
    for (int axis = 0; axis < settings->dimension; axis++) {
        double low = fmin(fmax(all->low[axis], 0), lattice->end[axis]) + lattice->margin;
        double high =
            fmax(fmin(all->high[axis] + (double)lattice->margin, lattice->end[axis]), low);
        double lap = frame.lap[axis] = lattice->period[axis] * lattice->block * cell;
        double first = floor((low - reach) * cell / width) - margin;
        frame.span[axis] = lap > 0 ? floor(lap / width)
                                   : floor((high + reach) * cell / width) + margin + 1 - first;
        frame.width[axis] = lap > 0 ? floor(lap / frame.span[axis]) : width;
        frame.origin[axis] = lap > 0 ? lattice->margin * cell : first * width;
    }
    return frame;
}

/* Halves the table, which wraps around, until its size follows the number of particles and not the
 * space between them. The origin then goes back by whole laps of the table, to below any point,
 * since the particles may have left the bounds. */
static void fold(bin_frame *frame, size_t particles, int dimension) {
    double *span = frame->span;
    while (span[0] * span[1] * span[2] > (double)particles + 1024) {
        int longest = -1;
        for (int axis = 0; axis < 3; axis++) {
            bool may_fold = frame->lap[axis] == 0 && span[axis] >= 6;
            longest = may_fold && (longest < 0 || span[axis] > span[longest]) ? axis : longest;
        }
        if (longest < 0) {
            break;
        }
        span[longest] = ceil(span[longest] / 2);
    }
    for (int axis = 0; axis < dimension; axis++) {
        double length = span[axis] * frame->width[axis];
        frame->origin[axis] -=
            frame->lap[axis] > 0 ? 0 : length * ceil(frame->origin[axis] / length);
    }
}

static mpmrt_status clear_bins(stepper *stepper, double lead) {
    const world *world = stepper->world;
    int last = world->settings.dimension - 1;
    bool has_grid = needs_grid(stepper);
    double travel = fmin(lead * stepper->plan.extrema.all.speed / world->settings.dx, 2);
    bin_frame frame = frame_for(stepper, has_grid ? travel : 0);
    if (!has_grid) {
        fold(&frame, world->particles.count, last + 1);
    }
    stepper->slices = has_grid || frame.lap[last] > 0 ? 1 : SLICES;
    frame.span[last] *= stepper->slices;
    frame.width[last] /= stepper->slices;
    TRY(bins_reserve(&stepper->bins, world->particles.capacity));
    return bins_clear(&stepper->bins, frame, world->particles.count);
}

static mpmrt_status locate(stepper *stepper, const char *stage, double lead) {
    kernel *kernel = NULL;
    TRY(stepper_kernel(stepper, LOCATE, stage, &kernel));
    kernel_set(kernel, "lead", lead / stepper->world->settings.dx);
    kernel_offer_buffer(kernel, "bin_marks", &stepper->marks);
    kernel_offer(kernel, "mark", stepper->mark);
    kernel_run(kernel, stepper->world->particles.count);
    return MPMRT_OK;
}

static mpmrt_status mark_bins(stepper *stepper) {
    size_t whole_bins = bins_table_size(&stepper->bins) / (size_t)stepper->slices;
    TRY(buffer_reserve_ahead(&stepper->marks, whole_bins * sizeof(uint32_t)));
    TRY(particles_reserve_spare(&stepper->world->particles));
    stepper->mark++;
    return locate(stepper, MARKING, 0);
}

mpmrt_status pass_sort(stepper *stepper, double lead) {
    time_as(stepper, "sort");
    TRY(clear_bins(stepper, lead));
    TRY(stepper->is_coupled ? mark_bins(stepper) : MPMRT_OK);
    TRY(locate(stepper, LOCATING, lead));
    return bins_order(&stepper->bins, stepper->world->particles.count);
}

void request_sort(const stepper *stepper) {
    if (stepper->is_coupled) {
        stepper_request(stepper, LOCATE, MARKING);
    }
    stepper_request(stepper, LOCATE, LOCATING);
    bins_request_kernels(&stepper->bins);
    world_request(stepper->world, COMPACT, "");
}

mpmrt_status pass_compact(stepper *stepper, size_t removed) {
    world *world = stepper->world;
    particles *particles = &world->particles;
    const buffer *places = &stepper->bins.scratch;
    kernel *kernel = NULL;
    uint32_t kept = (uint32_t)(particles->count - removed);
    stepper->must_compact = true;
    timer_mark(&world->timer, "sort", 1);
    TRY(particles_reserve_spare(particles));
    TRY(bins_reserve(&stepper->bins, particles->capacity));
    TRY(world_kernel(world, COMPACT, "", &kernel));
    kernel_bind(kernel, "kept_places", places);
    kernel_set(kernel, "moving", false);
    kernel_run(kernel, particles->count);
    TRY(scanner_run(&stepper->bins.scanner, places, MPMRT_UINT, particles->count + 1));
    kernel_set(kernel, "moving", true);
    kernel_run(kernel, particles->count);
    timer_pause(&world->timer);
    if (removed == 0) {
        buffer_read(places, particles->count * sizeof kept, sizeof kept, &kept);
    }
    particles_swap(particles);
    particles->count = kept;
    stepper->must_compact = false;
    return MPMRT_OK;
}
