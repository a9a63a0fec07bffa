#include "save/columns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/scratch.h"
#include "constitutive/shared.h"
#include "os/os.h"
#include "particles/origins.h"
#include "particles/own_field.h"
#include "world/field_table.h"

enum { LANE_WORDS = LANE_BYTES / 4 };

/* A copy of the particles' storage. */
typedef struct lanes {
    const layout *layout;
    size_t count;
    uint32_t *words;
} lanes;

/* The host holds the particles twice, as lanes and as rows, and their origins twice too. A system
 * may grant more memory than it has, and then end the process, so that is checked first. */
static mpmrt_status lanes_allocate(lanes *lanes, errors *errors) {
    double each = 2.0 * (layout_lanes(lanes->layout) * LANE_BYTES + (double)sizeof(origin));
    if (each * (double)lanes->count > os_memory_bytes()) {
        return FAIL(errors, MPMRT_ERROR_MEMORY,
                    "a checkpoint of %zu particles needs %.0f MB of the host's memory, which has "
                    "%.0f MB",
                    lanes->count, each * (double)lanes->count / 1e6, os_memory_bytes() / 1e6);
    }
    lanes->words = calloc((size_t)layout_lanes(lanes->layout) * lanes->count + 1, LANE_BYTES);
    return lanes->words ? MPMRT_OK : OUT_OF_MEMORY(errors);
}

static uint32_t *word_of(const lanes *lanes, const column *column, size_t particle, int k) {
    size_t word = (size_t)column->first_word + (size_t)k;
    return lanes->words + (word / LANE_WORDS * lanes->count + particle) * LANE_WORDS +
           word % LANE_WORDS;
}

static bool is_named(const column *column, const char *name) {
    return strcmp(column->name, name) == 0;
}

/* In a file, a material and a body count from 1, a value that a particle lacks is NaN, and a
 * script's own field has its true value. */
typedef struct recoding {
    uint32_t added, flipped[MAX_COLUMN_WORDS];
} recoding;

static recoding recoding_of(const column *column) {
    recoding recoding = {(column->flags & FROM_ONE) != 0};
    memcpy(recoding.flipped, column->default_words, sizeof recoding.flipped);
    recoding.flipped[0] ^= column_varies(column) ? OWN_VALUE_MARK : 0;
    return recoding;
}

static mpmrt_array shape_of(const column *column, size_t count) {
    bool is_whole = column->type[0] == 'u' && !column_varies(column);
    mpmrt_scalar scalar = is_whole ? MPMRT_UINT : MPMRT_FLOAT;
    return (mpmrt_array){is_named(column, "position") ? MPMRT_DOUBLE : scalar, column->words,
                         count};
}

/* ---- Saving ---------------------------------------------------------------------------------- */

/* Undoes the packing that world/position.glsl describes. A double holds the result exactly. */
static void unpack_position(const lattice *lattice, const lanes *lanes, const column *position,
                            size_t particle, uint32_t anchor, double *cells) {
    for (int axis = position->words - 1; axis >= 0; axis--) {
        uint32_t span = (uint32_t)lattice->block_span[axis];
        uint32_t corner = anchor % span * (uint32_t)lattice->block;
        anchor /= span;
        int32_t offset =
            (int32_t)(*word_of(lanes, position, particle, axis) - (corner << FRACTION_BITS));
        double period = lattice->period[axis] * lattice->block;
        cells[axis] = (double)corner - lattice->margin + offset / (double)(1 << FRACTION_BITS);
        cells[axis] -= period > 0 ? period * floor(cells[axis] / period) : 0;
    }
}

static void to_rows(const world *world, const lanes *lanes, const column *column,
                    const uint32_t *order, mpmrt_array *rows) {
    const struct column *anchor = layout_column(lanes->layout, "anchor");
    recoding recoding = recoding_of(column);
    for (size_t row = 0; row < rows->count; row++) {
        size_t particle = order[row];
        size_t first = row * (size_t)rows->width;
        if (rows->scalar == MPMRT_DOUBLE) {
            unpack_position(&world->settings.lattice, lanes, column, particle,
                            *word_of(lanes, anchor, particle, 0), (double *)rows->data + first);
            continue;
        }
        for (int k = 0; k < rows->width; k++) {
            ((uint32_t *)rows->data + first)[k] =
                (*word_of(lanes, column, particle, k) + recoding.added) ^ recoding.flipped[k];
        }
    }
}

/* Finds the stored particle of each row. The origins are in the order of the rows. */
static mpmrt_status find_order(world *world, const lanes *lanes, uint32_t *order) {
    const column *id = layout_column(lanes->layout, "id");
    TRY(origins_forget_removed(world));
    for (size_t i = 0; i < lanes->count; i++) {
        const origin *own = origins_find(world, *word_of(lanes, id, i, 0));
        if (!own) {
            return FAIL(world->errors, MPMRT_ERROR_DEVICE, "the GPU has lost particles' ids");
        }
        order[own - (const origin *)world->origins.items] = (uint32_t)i;
    }
    return MPMRT_OK;
}

static mpmrt_status all_to_rows(world *world, const lanes *lanes, columns *columns) {
    SCRATCH(uint32_t, order, lanes->count, world->errors);
    TRY(find_order(world, lanes, order));
    for (int i = 0; i < lanes->layout->column_count; i++) {
        const column *column = &lanes->layout->columns[i];
        if (column->flags & NOT_SAVED) {
            continue;
        }
        mpmrt_array rows = shape_of(column, lanes->count);
        TRY(array_allocate(&rows, world->errors));
        to_rows(world, lanes, column, order, &rows);
        char *key = columns->keys[columns->count];
        snprintf(key, sizeof columns->keys[0], "particles.%s", column->name);
        columns->entries[columns->count++] = (mpmrt_entry){key, {MPMRT_KIND_ARRAY, .array = rows}};
    }
    return MPMRT_OK;
}

mpmrt_status columns_save(world *world, columns *columns) {
    *columns = (struct columns){0};
    lanes lanes = {&world->particles.layout, world->particles.count};
    TRY(lanes_allocate(&lanes, world->errors));
    particles_download(&world->particles, lanes.words);
    mpmrt_status status = all_to_rows(world, &lanes, columns);
    free(lanes.words);
    return status ? status : gpu_check(world->gpu);
}

void columns_free(columns *columns) {
    for (size_t i = 0; i < columns->count; i++) {
        mpmrt_array_free(&columns->entries[i].value.array);
    }
}

/* ---- Loading --------------------------------------------------------------------------------- */

static bool pack_position(const lattice *lattice, const lanes *lanes, const column *position,
                          size_t particle, const double *cells, uint32_t *anchor) {
    for (int axis = 0; axis < position->words; axis++) {
        double place = cells[axis] + lattice->margin;
        if (!(cells[axis] >= 0 && place <= lattice->end[axis])) {
            return false;
        }
        *word_of(lanes, position, particle, axis) =
            (uint32_t)(uint64_t)(place * (1 << FRACTION_BITS));
        *anchor = *anchor * (uint32_t)lattice->block_span[axis] +
                  (uint32_t)place / (uint32_t)lattice->block;
    }
    return true;
}

static bool is_within(const column *column, const mpmrt_array *rows, column_limits limits) {
    bool is_id = is_named(column, "id");
    double low = is_id || recoding_of(column).added;
    double high = is_id                          ? limits.ids
                  : is_named(column, "material") ? limits.materials
                  : is_named(column, "field")    ? limits.fields
                                                 : UINT32_MAX;
    for (size_t row = 0; rows->scalar == MPMRT_UINT && row < rows->count; row++) {
        double value = array_get(rows, row, 0);
        if (value < low || value > high) {
            return false;
        }
        low = is_id ? value + 1 : low;
    }
    return true;
}

static bool from_rows(const world *world, const lanes *lanes, const column *column,
                      const mpmrt_array *rows) {
    const struct column *anchor = layout_column(lanes->layout, "anchor");
    recoding recoding = recoding_of(column);
    for (size_t row = 0; row < rows->count; row++) {
        size_t first = row * (size_t)rows->width;
        if (rows->scalar != MPMRT_DOUBLE) {
            for (int k = 0; k < rows->width; k++) {
                *word_of(lanes, column, row, k) =
                    (((const uint32_t *)rows->data + first)[k] ^ recoding.flipped[k]) -
                    recoding.added;
            }
        } else if (!pack_position(&world->settings.lattice, lanes, column, row,
                                  (const double *)rows->data + first,
                                  word_of(lanes, anchor, row, 0))) {
            return false;
        }
    }
    return true;
}

/* Adds one of the script's own fields, as the entries under "fields" describe it. */
static bool add_own(const mpmrt_entry *entries, const char *name, layout *layout) {
    mpmrt_entry settings[] = {{"name", MPMRT_TEXT(name)}, {"type"}, {"default"}, {"unit"}, {0}};
    for (mpmrt_entry *setting = settings + 1; setting->key; setting++) {
        char key[2 * COLUMN_NAME_SIZE];
        snprintf(key, sizeof key, "fields.%.*s.%s", COLUMN_NAME_SIZE, name, setting->key);
        setting->value = entries_find(entries, key);
        if (!setting->value.kind) {
            return false;
        }
    }
    column made;
    if (own_field_read(&(errors){0}, settings, layout->dimension, &made) ||
        field_is_built_in(name) || layout_has(layout, made.name)) {
        return false;
    }
    layout_add_column(layout, &made);
    return true;
}

/* Adds the columns in the file's order, on which the hash depends. Gives a faulty key, or NULL. */
static const char *read_layout(const world *world, const mpmrt_entry *entries, layout *layout) {
    *layout = layout_basic(world->host->systems, world->settings.dimension);
    for (const mpmrt_entry *entry = entries; entry->key; entry++) {
        const char *name = key_within(entry->key, "particles");
        if (!name) {
            continue;
        }
        const char *own = own_field_in(name);
        if (!(own ? add_own(entries, own, layout) : layout_add(layout, name)) || layout->is_full) {
            return entry->key;
        }
    }
    world_extend_layout(world, layout);
    return layout->is_full ? "particles" : NULL;
}

/* Gives the key of an entry that is missing or unsound, or NULL. */
static const char *all_from_rows(const world *world, const mpmrt_entry *entries,
                                 column_limits limits, const lanes *lanes) {
    for (const mpmrt_entry *entry = entries; entry->key; entry++) {
        const char *name = key_within(entry->key, "particles");
        if (!name) {
            continue;
        }
        const column *column = layout_column(lanes->layout, name);
        const mpmrt_array *rows = &entry->value.array;
        mpmrt_array shape = shape_of(column, lanes->count);
        if (entry->value.kind != MPMRT_KIND_ARRAY || column->flags & NOT_SAVED ||
            rows->scalar != shape.scalar || rows->width != shape.width ||
            rows->count != shape.count || !is_within(column, rows, limits) ||
            !from_rows(world, lanes, column, rows)) {
            return entry->key;
        }
    }
    return entries_find(entries, "particles.position").kind ? NULL : "particles.position";
}

mpmrt_status columns_load(world *world, const char *path, const mpmrt_entry *entries,
                          column_limits limits, particles *loaded, const char **fault) {
    layout layout;
    mpmrt_value ids = entries_find(entries, "particles.id");
    *fault = ids.kind == MPMRT_KIND_ARRAY ? read_layout(world, entries, &layout) : "particles.id";
    if (*fault) {
        return MPMRT_OK;
    }
    TRY(own_fields_keep(world, path, &layout));
    lanes lanes = {&layout, ids.array.count};
    TRY(lanes_allocate(&lanes, world->errors));
    *fault = all_from_rows(world, entries, limits, &lanes);
    particles_init(loaded, world->gpu, &world->memory, &layout);
    mpmrt_status status = *fault ? MPMRT_OK : particles_reserve(loaded, &layout, lanes.count);
    if (!*fault && !status) {
        loaded->count = lanes.count;
        loaded->ids_used = limits.ids;
        particles_upload(loaded, lanes.words);
    }
    free(lanes.words);
    return status;
}
