#include "particles/field_copy.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "numerics/scan.h"

mpmrt_status row_index_build(world *world, row_index *index) {
    index->living = index->before = world_buffer(world, "scratch");
    if (world->particles.count == world->particles.ids_used) {
        return MPMRT_OK;
    }
    size_t words = (world->particles.ids_used + 31) / 32;
    kernel *kernel = NULL;
    TRY(buffer_allocate(&index->living, words * sizeof(uint32_t)));
    TRY(buffer_allocate(&index->before, words * sizeof(uint32_t)));
    TRY(world_kernel(world, "particles/mark_ids.comp", "", &kernel));
    row_index_bind(index, kernel);
    kernel_run(kernel, world->particles.count);
    return scan(&index->before, MPMRT_UINT, words);
}

void row_index_bind(const row_index *index, kernel *kernel) {
    kernel_offer(kernel, "has_gaps", index->living.id != 0);
    kernel_bind(kernel, "living_ids", &index->living);
    kernel_bind(kernel, "living_before", &index->before);
}

void row_index_release(row_index *index) {
    buffer_release(&index->living);
    buffer_release(&index->before);
}

/* Copies as many rows at a time as the staging buffer holds. */
static void copy_in_chunks(world *world, kernel *kernel, field_transfer transfer) {
    const buffer *staging = transfer.staging ? transfer.staging : &world->particles.spare[0];
    size_t row_size = array_row_size(&transfer.rows);
    size_t total = transfer.rows.count;
    size_t skipped = transfer.is_range ? transfer.first_row : world->particles.count - total;
    size_t threads = transfer.is_range ? world->particles.count : total;
    size_t most =
        (transfer.staging ? staging->size : particles_scratch_bytes(&world->particles)) / row_size;
    kernel_bind(kernel, "packed_words", staging);
    kernel_offer_buffer(kernel, "solver_values",
                        transfer.from_solver ? transfer.from_solver : staging);
    kernel_set(kernel, "first_particle", (double)(world->particles.count - threads));
    kernel_offer(kernel, "row_words", (double)row_size / 4);
    for (size_t done = 0; done < total; done += most) {
        size_t count = total - done < most ? total - done : most;
        char *data = transfer.rows.data;
        kernel_set(kernel, "first_row", (double)(skipped + done));
        kernel_set(kernel, "row_count", (double)count);
        if (transfer.is_write) {
            buffer_write(staging, 0, count * row_size, data + done * row_size);
        }
        kernel_run(kernel, threads);
        if (data && !transfer.is_write) {
            buffer_read(staging, 0, count * row_size, data + done * row_size);
        }
    }
}

static mpmrt_status copy_with(world *world, kernel *kernel, field_transfer transfer) {
    row_index index;
    mpmrt_status status = row_index_build(world, &index);
    if (!status) {
        row_index_bind(&index, kernel);
        copy_in_chunks(world, kernel, transfer);
    }
    row_index_release(&index);
    return status;
}

static bool needs_models(const char *member) {
    static const char *const members[] = {"deformation", "volume_ratio",   "density", "stress",
                                          "pressure",    "elastic_energy", "material"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (strcmp(member, members[i]) == 0) {
            return true;
        }
    }
    return false;
}

mpmrt_status field_copy_rows(world *world, field_transfer transfer) {
    char defines[200];
    snprintf(defines, sizeof defines,
             "#define FIELD %s\n#define WRITING %d\n#define FROM_SOLVER %d\n%s", transfer.member,
             transfer.is_write, transfer.from_solver != NULL,
             needs_models(transfer.member) ? "" : "#define WITHOUT_MODELS");
    kernel *kernel = NULL;
    TRY(transfer.staging ? MPMRT_OK : particles_reserve_spare(&world->particles));
    TRY(world_kernel(world, "particles/field.comp", defines, &kernel));
    return copy_with(world, kernel, transfer);
}

mpmrt_status field_copy_in_by(world *world, kernel *kernel, const mpmrt_array *rows) {
    TRY(particles_reserve_spare(&world->particles));
    return copy_with(world, kernel, (field_transfer){.rows = *rows, .is_write = true});
}

mpmrt_status field_read_stored(world *world, field_name field, size_t count, mpmrt_array *rows) {
    *rows = field_def_shape(built_in_fields[field], world->settings.dimension, count);
    TRY(array_allocate(rows, world->errors));
    field_transfer transfer = {built_in_fields[field].name, *rows};
    return count > 0 ? field_copy_rows(world, transfer) : MPMRT_OK;
}
