#include "sim/transport.h"

#include <stdio.h>

#include "base/array.h"
#include "numerics/scan.h"

/* The tables of sim/rows.glsl. */
typedef struct row_index {
    buffer living, before;
} row_index;

static mpmrt_status index_rows(world *world, row_index *index) {
    size_t words = (world->particles.ids_used + 31) / 32;
    kernel *kernel = NULL;
    TRY(buffer_allocate(&index->living, words * sizeof(uint32_t)));
    TRY(buffer_allocate(&index->before, words * sizeof(uint32_t)));
    TRY(world_kernel(world, "sim/mark_ids.comp", "", &kernel));
    kernel_bind(kernel, "living_ids", &index->living);
    kernel_bind(kernel, "living_before", &index->before);
    kernel_run(kernel, world->particles.count);
    return scan(&index->before, MPMRT_UINT, words);
}

/* The rows pass through the spare storage, as many at a time as it holds. */
static void carry_parts(world *world, kernel *kernel, const mpmrt_array *rows, bool writing) {
    const buffer *staging = &world->particles.spare[0];
    size_t row_size = array_row_size(rows);
    size_t skipped = world->particles.count - rows->count;
    size_t most = staging->size / row_size;
    kernel_bind(kernel, "packed_words", staging);
    kernel_set(kernel, "first_particle", (double)skipped);
    kernel_set(kernel, "row_words", (double)row_size / 4);
    for (size_t done = 0; done < rows->count; done += most) {
        size_t count = rows->count - done < most ? rows->count - done : most;
        char *data = (char *)rows->data + done * row_size;
        kernel_set(kernel, "first_row", (double)(skipped + done));
        kernel_set(kernel, "row_count", (double)count);
        if (writing) {
            buffer_write(staging, 0, count * row_size, data);
        }
        kernel_run(kernel, rows->count);
        if (!writing) {
            buffer_read(staging, 0, count * row_size, data);
        }
    }
}

static mpmrt_status carry(world *world, const char *member, const buffer *from_solver,
                          const mpmrt_array *rows, bool writing) {
    char defines[160];
    snprintf(defines, sizeof defines,
             "#define FIELD %s\n#define WRITING %d\n#define FROM_SOLVER %d", member, writing,
             from_solver != NULL);
    bool has_gaps = world->particles.count < world->particles.ids_used;
    row_index index = {buffer_named(world->gpu, &world->memory, "scratch"),
                       buffer_named(world->gpu, &world->memory, "scratch")};
    kernel *kernel = NULL;
    TRY(particles_reserve_spare(&world->particles));
    mpmrt_status status = has_gaps ? index_rows(world, &index) : MPMRT_OK;
    status = status ? status : world_kernel(world, "sim/field.comp", defines, &kernel);
    if (!status) {
        kernel_set(kernel, "has_gaps", has_gaps);
        kernel_bind(kernel, "living_ids", &index.living);
        kernel_bind(kernel, "living_before", &index.before);
        kernel_bind(kernel, "solver_values", from_solver ? from_solver : &index.living);
        carry_parts(world, kernel, rows, writing);
    }
    buffer_release(&index.living);
    buffer_release(&index.before);
    return status;
}

mpmrt_status transport_out(world *world, const char *member, const buffer *from_solver,
                           mpmrt_array *rows) {
    return carry(world, member, from_solver, rows, false);
}

mpmrt_status transport_in(world *world, const char *member, const mpmrt_array *rows) {
    return carry(world, member, NULL, rows, true);
}
