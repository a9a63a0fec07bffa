#include "physics/air/regions.h"

#include "numerics/fill.h"

/* As in physics/air/label.comp and physics/air/regions.glsl. */
enum { PLANT, JOIN, FLATTEN, TALLY_BYTES = 16 };

mpmrt_status air_find_regions(air_flow *flow) {
    const world *world = flow->base.world;
    size_t cells = air_plane_size(air_of(world));
    size_t nodes = 1 + (air_has_obstacles(world) ? cells : 1);
    kernel *kernel = NULL;
    TRY(buffer_reserve(&flow->buffers[AIR_LEADERS], nodes * sizeof(uint32_t)));
    TRY(buffer_reserve(&flow->buffers[AIR_TALLIES], nodes * 2 * TALLY_BYTES));
    if (!air_has_obstacles(world)) {
        buffer_clear(&flow->buffers[AIR_TALLIES]);
        return MPMRT_OK;
    }
    TRY(fill_words(&flow->buffers[AIR_TALLIES], nodes * 2 * TALLY_BYTES / sizeof(uint32_t), 0));
    TRY(air_kernel(flow, "physics/air/label.comp", &kernel));
    for (int stage = PLANT; stage <= FLATTEN; stage++) {
        kernel_set(kernel, "stage", stage);
        kernel_run(kernel, cells);
    }
    return MPMRT_OK;
}

mpmrt_status air_tally(air_flow *flow, tally_time when, double seconds) {
    const world *world = flow->base.world;
    kernel *kernel = NULL;
    if (!air_has_obstacles(world) && (when == WHEN_CARRYING || air_is_open(air_of(world)))) {
        return MPMRT_OK;
    }
    TRY(air_kernel(flow, "physics/air/tally.comp", &kernel));
    kernel_set(kernel, "when", when);
    air_run(flow, kernel, seconds);
    return MPMRT_OK;
}
