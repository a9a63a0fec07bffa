#include "particles/field_copy.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "numerics/scan.h"

mpmrt_status row_index_build(world *world, row_index *index) {
    index->living = index->before = buffer_named(world->gpu, &world->memory, "scratch");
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
    kernel_set(kernel, "has_gaps", index->living.id != 0);
    kernel_bind(kernel, "living_ids", &index->living);
    kernel_bind(kernel, "living_before", &index->before);
}

void row_index_release(row_index *index) {
    buffer_release(&index->living);
    buffer_release(&index->before);
}

typedef struct cargo {
    const char *member;
    const buffer *from_solver;
    mpmrt_array rows; /* without data, they stay in the staging buffer */
    const buffer *staging;
    bool writing;
    bool is_range; /* from `first`, wherever the particles are stored; otherwise the last rows */
    size_t first;
} cargo;

/* As many rows at a time as the staging buffer holds. */
static void carry_parts(world *world, kernel *kernel, cargo cargo) {
    size_t row_size = array_row_size(&cargo.rows);
    size_t total = cargo.rows.count;
    size_t skipped = cargo.is_range ? cargo.first : world->particles.count - total;
    size_t threads = cargo.is_range ? world->particles.count : total;
    size_t most = cargo.staging->size / row_size;
    kernel_bind(kernel, "packed_words", cargo.staging);
    kernel_set(kernel, "first_particle", (double)(world->particles.count - threads));
    kernel_set(kernel, "row_words", (double)row_size / 4);
    for (size_t done = 0; done < total; done += most) {
        size_t count = total - done < most ? total - done : most;
        char *data = cargo.rows.data;
        kernel_set(kernel, "first_row", (double)(skipped + done));
        kernel_set(kernel, "row_count", (double)count);
        if (cargo.writing) {
            buffer_write(cargo.staging, 0, count * row_size, data + done * row_size);
        }
        kernel_run(kernel, threads);
        if (data && !cargo.writing) {
            buffer_read(cargo.staging, 0, count * row_size, data + done * row_size);
        }
    }
}

static mpmrt_status carry_by(world *world, kernel *kernel, cargo cargo) {
    row_index index;
    mpmrt_status status = row_index_build(world, &index);
    if (!status) {
        row_index_bind(&index, kernel);
        kernel_bind(kernel, "solver_values", cargo.from_solver ? cargo.from_solver : cargo.staging);
        carry_parts(world, kernel, cargo);
    }
    row_index_release(&index);
    return status;
}

static bool needs_models(const char *member) {
    static const char *const members[] = {"deformation", "volume_ratio",   "density", "stress",
                                          "pressure",    "elastic_energy", "material"};
    for (size_t i = 0; i < sizeof members / sizeof members[0]; i++) {
        if (strcmp(member, members[i]) == 0) {
            return true;
        }
    }
    return false;
}

static mpmrt_status carry(world *world, cargo cargo) {
    char defines[200];
    snprintf(defines, sizeof defines,
             "#define FIELD %s\n#define WRITING %d\n#define FROM_SOLVER %d\n%s", cargo.member,
             cargo.writing, cargo.from_solver != NULL,
             needs_models(cargo.member) ? "" : "#define WITHOUT_MODELS");
    kernel *kernel = NULL;
    TRY(world_kernel(world, "particles/field.comp", defines, &kernel));
    return carry_by(world, kernel, cargo);
}

mpmrt_status field_copy_out(world *world, const char *member, const buffer *from_solver,
                            mpmrt_array *rows) {
    TRY(particles_reserve_spare(&world->particles));
    return carry(world, (cargo){member, from_solver, *rows, &world->particles.spare[0]});
}

mpmrt_status field_copy_range(world *world, const char *member, const buffer *from_solver,
                              size_t first, mpmrt_array *rows) {
    TRY(particles_reserve_spare(&world->particles));
    return carry(world, (cargo){member, from_solver, *rows, &world->particles.spare[0],
                                .is_range = true, first});
}

mpmrt_status field_copy_to_buffer(world *world, const char *member, const buffer *from_solver,
                                  int words, const buffer *rows) {
    mpmrt_array shape = {MPMRT_UINT, words, world->particles.count};
    return carry(world, (cargo){member, from_solver, shape, rows});
}

mpmrt_status field_copy_in(world *world, const char *member, const mpmrt_array *rows) {
    TRY(particles_reserve_spare(&world->particles));
    return carry(world, (cargo){member, NULL, *rows, &world->particles.spare[0], true});
}

mpmrt_status field_copy_in_by(world *world, kernel *kernel, const mpmrt_array *rows) {
    TRY(particles_reserve_spare(&world->particles));
    return carry_by(world, kernel, (cargo){NULL, NULL, *rows, &world->particles.spare[0], true});
}

mpmrt_status field_read_stored(world *world, field_name field, size_t count, mpmrt_array *rows) {
    *rows = field_def_shape(built_in_fields[field], world->settings.dimension, count);
    TRY(array_allocate(rows, world->errors));
    return count > 0 ? field_copy_out(world, built_in_fields[field].name, NULL, rows) : MPMRT_OK;
}
