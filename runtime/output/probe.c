#include "output/probe.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/grow.h"
#include "base/scratch.h"
#include "output/export.h"
#include "output/sample.h"

/* A row that is due within this share of a substep is due now. */
static const double SLACK = 1e-3;

typedef struct request {
    vector at;
    int64_t particle; /* 0 for a probe at a point */
    double every;
    mpmrt_value fields;
} request;

static const param params[] = {
    {"at", PARAM_VECTOR, offsetof(request, at), 0, ANY, "m", "the point", PARAM_OPTIONAL},
    {"particle", PARAM_INTEGER, offsetof(request, particle), 0, RANGE(1, UINT32_MAX), "",
     "the id of the particle to follow"},
    {"every", PARAM_NUMBER, offsetof(request, every), 0, NON_NEGATIVE, "s",
     "the time between rows, or 0 for each substep"},
    FIELDS_PARAM(offsetof(request, fields)),
};

typedef struct probe {
    PART_MEMBERS;
    vector at;
    uint32_t particle;
    double every;
    text fields, columns; /* names between spaces */
    text description;     /* tells whether a saved probe is this one */

    double start, due; /* rows are due at whole multiples of `every` after the start */
    int64_t read_at;   /* the world's substeps when it was last read, or -1 */
    bool has_ended;    /* the run that has been resumed had removed it */
    bool was_saved;    /* in the state that is being restored */
    dynarray rows;     /* of doubles, with the time first */
} probe;

/* Probes are not the system's parts: a state that is restored into other parts is planned again,
 * and a probe must change no result. */
typedef struct probes {
    system_state base;
    list all;
    int64_t made;
    sample_space space;
} probes;

static probes *probes_of(const world *world) {
    return world_system(world, "probes");
}

static size_t width_of(const probe *probe) {
    return probe->rows.item_size / sizeof(double);
}

static double *row_of(const probe *probe, size_t row) {
    return (double *)probe->rows.items + row * width_of(probe);
}

static mpmrt_status reserve_rows(probe *probe, size_t count) {
    dynarray *rows = &probe->rows;
    void *items = grow(rows->items, rows->item_size, count + 1, &rows->capacity);
    rows->items = items ? items : rows->items;
    return items ? MPMRT_OK : OUT_OF_MEMORY(probe->world->errors);
}

/* ---- Recording ------------------------------------------------------------------------------- */

static bool is_due(const probe *probe) {
    const world *world = probe->world;
    return !probe->has_ended && probe->read_at != world->steps &&
           world->time + SLACK * world->last_dt >= probe->due;
}

/* `values` is NULL for a particle that has been removed. */
static void add_row(probe *probe, const double *values) {
    const world *world = probe->world;
    if (values) {
        double *row = row_of(probe, probe->rows.count++);
        row[0] = world->time;
        memcpy(row + 1, values, probe->rows.item_size - sizeof *row);
    }
    double elapsed = fmax(world->time, probe->due) - probe->start;
    double passed = floor((elapsed + SLACK * fmin(world->last_dt, probe->every)) / probe->every);
    probe->due = isfinite(passed) ? probe->start + (passed + 1) * probe->every : world->time;
    probe->read_at = world->steps;
}

/* Reads probes of one kind that have the same fields, in one pass. */
static mpmrt_status record(probe *const *alike, size_t count) {
    world *world = alike[0]->world;
    sample_space *space = &probes_of(world)->space;
    size_t width = width_of(alike[0]) - 1;
    SCOPED(field_list_free) field_list list = {world};
    if (field_list_add_named(&list, alike[0]->fields.chars) || (size_t)list.width != width) {
        return REFUSE(world->errors, "a probe reads %s, which the particles no longer all have",
                      alike[0]->fields.chars);
    }
    SCRATCH(vector, points, count, world->errors);
    SCRATCH(uint32_t, ids, count, world->errors);
    SCRATCH(bool, found, count, world->errors);
    SCRATCH(double, values, count *width, world->errors);
    for (size_t i = 0; i < count; i++) {
        TRY(reserve_rows(alike[i], alike[i]->rows.count));
        points[i] = alike[i]->at;
        ids[i] = alike[i]->particle;
        found[i] = true;
    }
    TRY(alike[0]->particle ? sample_particles(&list, space, ids, count, values, found)
                           : sample_at_points(&list, space, points, count, values));
    for (size_t i = 0; i < count; i++) {
        add_row(alike[i], found[i] ? &values[i * width] : NULL);
    }
    return MPMRT_OK;
}

static mpmrt_status record_with_alike(const list *all, const probe *first) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    SCRATCH(probe *, alike, all->count, first->world->errors);
    size_t count = 0;
    FOR_EACH(probe, each, all) {
        alike[count] = each;
        count += is_due(each) && !each->particle == !first->particle &&
                 strcmp(each->fields.chars, first->fields.chars) == 0;
    }
    return record(alike, count);
}

static mpmrt_status probes_after_substeps(system_state *system, bool must_sync) {
    (void)must_sync;
    const list *all = &((probes *)system)->all;
    FOR_EACH(const probe, each, all) {
        TRY(is_due(each) ? record_with_alike(all, each) : MPMRT_OK);
    }
    return MPMRT_OK;
}

/* A probe ends a batch of substeps, but never shortens a substep. */
static int64_t probes_max_substeps(const system_state *system, substeps next) {
    double most = (double)next.count;
    FOR_EACH(const probe, each, &((const probes *)system)->all) {
        double left = ceil((each->due - system->world->time) / next.dt - SLACK);
        most = each->has_ended ? most : fmin(most, fmax(left, 1));
    }
    return most < (double)next.count ? (int64_t)most : next.count;
}

/* ---- The object ------------------------------------------------------------------------------ */

static void probe_free(void *object) {
    probe *probe = object;
    text_free(&probe->fields);
    text_free(&probe->columns);
    text_free(&probe->description);
    dynarray_free(&probe->rows);
    free(probe);
}

static void name_columns(probe *made, const field_list *list) {
    text_add(&made->columns, "time");
    for (int i = 0; i < list->count; i++) {
        const char *name = field_public_name(list->world, (int)list->fields[i]);
        int width = field_shape(list->world, list->fields[i], 0).width;
        int side = width == 4 ? 2 : 3;
        text_add(&made->fields, "%s%s", i > 0 ? " " : "", name);
        for (int k = 0; k < width; k++) {
            text_add(&made->columns, " %s%s%.*s%.*s", name, width > 1 ? "_" : "", width > 3,
                     &"xyz"[k / side], width > 1, &"xyz"[k % side]);
        }
    }
}

static mpmrt_status read_probe(probe *made, const mpmrt_entry *settings) {
    world *world = made->world;
    errors *errors = world->errors;
    request given;
    TRY(params_create(PARAM_TABLE("probe", params), errors, settings, world->settings.dimension,
                      &given));
    if (!given.at.size == !given.particle) {
        return REFUSE(errors, "a probe takes either at = a point, or particle = an id");
    }
    if (given.at.size && !sample_reaches(world, given.at)) {
        return REFUSE(errors, "at is outside the domain, where a probe would never find material");
    }
    SCOPED(field_list_free) field_list list = {world};
    TRY(field_list_add_named(&list, given.fields.kind ? given.fields.text
                                    : given.particle  ? "position velocity"
                                                      : "pressure velocity"));
    if (list.count == 0) {
        return REFUSE(errors, "fields must name at least one field");
    }
    made->at = given.at;
    made->particle = (uint32_t)given.particle;
    made->every = given.every;
    made->rows = (dynarray){(1 + (size_t)list.width) * sizeof(double)};
    name_columns(made, &list);
    text_add(&made->description, "%s; at %a %a %a; particle %u; every %a",
             text_string(&made->columns), made->at.at[0], made->at.at[1], made->at.at[2],
             made->particle, made->every);
    TRY(text_check(&made->fields, errors));
    TRY(text_check(&made->columns, errors));
    TRY(text_check(&made->description, errors));
    TRY(record(&made, 1));
    return made->rows.count > 0
               ? MPMRT_OK
               : REFUSE(errors, "there is no particle %u, or it has been removed", made->particle);
}

mpmrt_status probe_create(world *world, const mpmrt_entry *settings, void **created) {
    probes *probes = probes_of(world);
    TRY(list_reserve(&probes->all, world->errors));
    probe *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (probe){world, probes->made, .start = world->time, .due = world->time};
    mpmrt_status status = read_probe(made, settings);
    if (status) {
        probe_free(made);
        return status;
    }
    probes->made++;
    list_append(&probes->all, made);
    *created = made;
    return MPMRT_OK;
}

mpmrt_status probe_read(const probe *probe, int64_t first, mpmrt_array *rows) {
    errors *errors = probe->world->errors;
    if (first < 0 || (uint64_t)first > probe->rows.count) {
        return REFUSE(errors, "the first row to read must be from 0 to %zu, but is %lld",
                      probe->rows.count, (long long)first);
    }
    *rows = (mpmrt_array){MPMRT_DOUBLE, (int)width_of(probe), probe->rows.count - (size_t)first};
    TRY(array_allocate(rows, errors));
    memcpy(rows->data, row_of(probe, (size_t)first), rows->count * probe->rows.item_size);
    return MPMRT_OK;
}

static mpmrt_status probe_report(void *object, const char *key, report *report) {
    (void)key;
    const probe *probe = object;
    report_add(report, "columns", MPMRT_TEXT(probe->columns.chars));
    report_add(report, "count", MPMRT_INTEGER((int64_t)probe->rows.count));
    report_add(report, "every", MPMRT_NUMBER(probe->every));
    return MPMRT_OK;
}

static void probe_remove(void *object) {
    probes *probes = probes_of(((probe *)object)->world);
    list_remove(&probes->all, object);
    probe_free(object);
    if (probes->all.count == 0) {
        sample_space_free(&probes->space);
    }
}

const object_class probe_class = {"probe", probe_report, .remove = probe_remove};

/* ---- The system ------------------------------------------------------------------------------ */

static mpmrt_status serialize_probe(codec *codec, probe *probe) {
    size_t width = width_of(probe);
    size_t count = probe->rows.count;
    if (!codec_is_writing(codec)) {
        mpmrt_value saved = codec_find(codec, "rows");
        count = saved.kind == MPMRT_KIND_ARRAY ? saved.array.count / width : 0;
        TRY(reserve_rows(probe, count));
    }
    codec_numbers(codec, "rows", probe->rows.items, count * width);
    probe->start = codec_number(codec, "start", probe->start);
    probe->due = codec_number(codec, "due", probe->due);
    probe->read_at = codec_count(codec, "read_at", probe->read_at + 1, CODEC_MOST) - 1;
    probe->has_ended = codec_flag(codec, "has_ended", probe->has_ended);
    probe->rows.count = codec->mode == CODEC_LOAD ? count : probe->rows.count;
    return MPMRT_OK;
}

/* Any state fits any probes. A saved probe that the simulation lacks is left out. */
static mpmrt_status probes_serialize(system_state *system, codec *codec) {
    probes *probes = (struct probes *)system;
    if (codec->mode == CODEC_HASH || (codec->mode == CODEC_SAVE && probes->made == 0)) {
        return MPMRT_OK;
    }
    codec_enter(codec, "probes.");
    int64_t made =
        codec_has(codec, "made") ? codec_size(codec, "made", probes->made, UINT32_MAX) : 0;
    bool is_resuming = codec->mode == CODEC_LOAD && !codec->is_snapshot;
    FOR_EACH(probe, each, &probes->all) {
        const char *own = each->description.chars;
        codec_enter(codec, "probes.%lld.", (long long)each->serial + 1);
        bool exists = codec_has(codec, "kind");
        each->was_saved = exists && strcmp(codec_text(codec, "kind", own), own) == 0;
        TRY(each->was_saved ? serialize_probe(codec, each) : MPMRT_OK);
        each->has_ended |= is_resuming && !exists && each->serial < made;
    }
    probes->made = is_resuming && made > probes->made ? made : probes->made;
    return MPMRT_OK;
}

/* A probe that the restored state lacks keeps its earlier rows, and starts again. */
static mpmrt_status probes_restored(system_state *system) {
    double now = system->world->time;
    FOR_EACH(probe, each, &((probes *)system)->all) {
        if (!each->was_saved) {
            while (each->rows.count > 0 && *row_of(each, each->rows.count - 1) >= now) {
                each->rows.count--;
            }
            each->start = each->due = now;
            each->read_at = -1;
        }
    }
    return MPMRT_OK;
}

static void probes_init(system_state *system) {
    ((probes *)system)->space = sample_space_for(system->world, "probes");
}

static void probes_free(system_state *system) {
    list_free(&((probes *)system)->all, probe_free);
    sample_space_free(&((probes *)system)->space);
}

const system_class probes_system = {
    .name = "probes",
    .size = sizeof(probes),
    .init = probes_init,
    .free = probes_free,
    .max_substeps = probes_max_substeps,
    .after_substeps = probes_after_substeps,
    .serialize = probes_serialize,
    .restored = probes_restored,
};
