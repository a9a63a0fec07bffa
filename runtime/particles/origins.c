#include "particles/origins.h"

#include "base/array.h"
#include "base/grow.h"
#include "particles/field_copy.h"

mpmrt_status origins_forget_removed(world *world) {
    origin *origins = world->origins.items;
    mpmrt_array ids;
    if (world->origins.count == world->particles.count) {
        return MPMRT_OK;
    }
    mpmrt_status status = field_read_stored(world, FIELD_ID, world->particles.count, &ids);
    size_t kept = 0;
    for (size_t i = 0; !status && i < world->origins.count && kept < ids.count; i++) {
        if (origins[i].id == array_get(&ids, kept, 0)) {
            origins[kept++] = origins[i];
        }
    }
    mpmrt_array_free(&ids);
    TRY(status);
    world->origins.count = kept;
    return kept == world->particles.count ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
}

mpmrt_status origins_reserve(world *world, size_t count) {
    dynarray *origins = &world->origins;
    void *items =
        grow(origins->items, sizeof(origin), origins->count + count + 1, &origins->capacity);
    origins->items = items ? items : origins->items;
    return items ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
}

mpmrt_status origins_record(world *world, const mpmrt_array *positions) {
    TRY(origins_reserve(world, positions->count));
    origin *added = (origin *)world->origins.items + world->origins.count;
    for (size_t row = 0; row < positions->count; row++) {
        added[row] = (origin){world->particles.ids_used - (uint32_t)(positions->count - 1 - row)};
        for (int axis = 0; axis < positions->width; axis++) {
            added[row].at[axis] = array_get(positions, row, axis);
        }
    }
    world->origins.count += positions->count;
    return MPMRT_OK;
}

mpmrt_status origins_record_placed(world *world, size_t count) {
    mpmrt_array positions;
    mpmrt_status status = field_read_stored(world, FIELD_POSITION, count, &positions);
    status = status ? status : origins_record(world, &positions);
    mpmrt_array_free(&positions);
    return status;
}

static int compare_id(const void *id, const void *item) {
    uint32_t own = ((const origin *)item)->id;
    return (*(const uint32_t *)id > own) - (*(const uint32_t *)id < own);
}

/* An origin has not moved from the place that its id gives it, unless earlier ones are gone. */
const origin *origins_find(const world *world, uint32_t id) {
    const dynarray *all = &world->origins;
    const origin *origins = all->items;
    if (id - 1 < all->count && origins[id - 1].id == id) {
        return &origins[id - 1];
    }
    return all->count ? bsearch(&id, all->items, all->count, sizeof(origin), compare_id) : NULL;
}

/* Rounds to the resolution of stored positions, so that a particle that has not moved gets 0. */
double displacement_along(const world *world, const origin *origin, int axis, double coordinate) {
    double unit = world->settings.dx / (1 << FRACTION_BITS);
    return rint((coordinate - origin->at[axis]) / unit) * unit + 0.0; /* never -0 */
}

mpmrt_status displacement_fetch(world *world, mpmrt_array *rows) {
    TRY(origins_forget_removed(world));
    TRY(field_copy_rows(world, (field_transfer){"position", *rows}));
    const origin *origins = world->origins.items;
    for (size_t row = 0; row < rows->count; row++) {
        for (int axis = 0; axis < rows->width; axis++) {
            array_set(rows, row, axis,
                      displacement_along(world, &origins[row], axis, array_get(rows, row, axis)));
        }
    }
    return MPMRT_OK;
}
