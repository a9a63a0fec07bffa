#include "scene/nozzle.h"

#include "base/array.h"
#include "base/random.h"
#include "rigid/collider_table.h"

/* Shuffles the points, so that a partial layer is spread over the whole nozzle. */
static mpmrt_status upload_points(world *world, const mpmrt_array *rows, nozzle *nozzle) {
    const settings *settings = &world->settings;
    mpmrt_array cells = {MPMRT_FLOAT, 4, rows->count};
    TRY(buffer_allocate(&nozzle->points, rows->count * sizeof(float[4])));
    TRY(array_allocate(&cells, world->errors));
    for (size_t i = 0; i < rows->count; i++) {
        size_t other = random_mix((uint64_t)settings->seed, i) % (i + 1);
        vector point = vector_subtract(array_vector(rows, i), settings->domain.min);
        for (int axis = 0; axis < 3; axis++) {
            array_set(&cells, i, axis, array_get(&cells, other, axis));
            array_set(&cells, other, axis, point.at[axis] / settings->dx);
        }
    }
    buffer_write(&nozzle->points, 0, rows->count * sizeof(float[4]), cells.data);
    mpmrt_array_free(&cells);
    nozzle->point_count = rows->count;
    return MPMRT_OK;
}

mpmrt_status nozzle_measure(world *world, const shape *shape, nozzle *nozzle) {
    double spacing = world->settings.dx / 2;
    mpmrt_array rows = {0};
    TRY(measure_shadow(world, shape, nozzle->direction, spacing, &nozzle->area, &rows));
    mpmrt_status status =
        rows.count > 0 && nozzle->area > 0
            ? upload_points(world, &rows, nozzle)
            : REFUSE(world->errors,
                     "no particle fits through the emitter's shape: it must be in the domain, and "
                     "at least dx / 2 = %g m across the flow; widen it, or use a smaller dx",
                     spacing);
    mpmrt_array_free(&rows);
    return status;
}

mpmrt_status nozzle_find_opening(world *world, const nozzle *nozzle, opening *found) {
    size_t count = nozzle->point_count;
    size_t size = count * sizeof(uint32_t);
    kernel *kernel = NULL;
    *found = (opening){1, {MPMRT_UINT, 1, count}};
    if (world->colliders.count == 0 || count == 0) {
        return MPMRT_OK;
    }
    TRY(array_allocate(&found->has_room, world->errors));
    TRY(colliders_load(world, (substeps){0}, false));
    TRY(buffer_reserve(&world->scratch, size));
    TRY(world_kernel(world, "scene/emitter_room.comp", "", &kernel));
    kernel_bind(kernel, "emitter_points", &nozzle->points);
    kernel_bind(kernel, "outcome", &world->scratch);
    kernel_set(kernel, "point_count", (double)count);
    kernel_run(kernel, count);
    buffer_read(&world->scratch, 0, size, found->has_room.data);
    size_t open = 0;
    for (size_t i = 0; i < count; i++) {
        open += ((const uint32_t *)found->has_room.data)[i];
    }
    found->share = (double)open / (double)count;
    return gpu_check(world->gpu);
}

mpmrt_status opening_list_slots(world *world, const opening *opening, size_t first, size_t count,
                                size_t *slots) {
    const uint32_t *has_room = opening->has_room.data;
    mpmrt_array chosen = {MPMRT_UINT, 1, count};
    *slots = has_room ? 0 : count;
    if (!has_room) {
        return MPMRT_OK;
    }
    TRY(buffer_reserve(&world->scratch, count * sizeof(uint32_t)));
    TRY(array_allocate(&chosen, world->errors));
    for (size_t taken = 0; taken < count; ++*slots) {
        if (has_room[(first + *slots) % opening->has_room.count]) {
            ((uint32_t *)chosen.data)[taken++] = (uint32_t)*slots;
        }
    }
    buffer_write(&world->scratch, 0, count * sizeof(uint32_t), chosen.data);
    mpmrt_array_free(&chosen);
    return MPMRT_OK;
}
