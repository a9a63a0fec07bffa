#include "particles/fields.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "constitutive/material_use.h"
#include "particles/balance.h"
#include "particles/origins.h"
#include "particles/variation.h"

static field_def describe_own(const column *own) {
    char kind = own->type[0];
    field_rank rank = kind == 'v' ? VECTOR : kind == 'm' ? MATRIX : SCALAR;
    return (field_def){own->name, kind == 'u' ? MPMRT_UINT : MPMRT_FLOAT, rank, WRITABLE,
                       own->unit};
}

bool field_is_own(const world *world, field_name field) {
    return field >= FIELD_COLUMN && layout_own(&world->particles.layout, (int)field - FIELD_COLUMN);
}

/* Beyond the built-in fields, a column holds a script's own field, a model's state, or a parameter
 * that varies. */
field_def field_describe(const world *world, field_name field) {
    if (field < FIELD_COLUMN) {
        return built_in_fields[field];
    }
    const layout *layout = &world->particles.layout;
    int column = (int)field - FIELD_COLUMN;
    if (layout_own(layout, column)) {
        return describe_own(&layout->columns[column]);
    }
    const char *varied = layout_varied(layout, column);
    if (!varied) {
        return (field_def){layout->columns[column].name, MPMRT_FLOAT, SCALAR, WRITABLE};
    }
    field_rank rank = layout_has(layout, varied_column(varied, 2).chars)   ? TRIPLE
                      : layout_has(layout, varied_column(varied, 1).chars) ? VECTOR
                                                                           : SCALAR;
    return (field_def){varied, MPMRT_FLOAT, rank, ON_HOST | FROM_MODEL};
}

const char *field_public_name(const world *world, int field) {
    const layout *layout = &world->particles.layout;
    if (field >= FIELD_COLUMN) {
        const char *state = layout_state(layout, field - FIELD_COLUMN);
        const char *own = layout_own(layout, field - FIELD_COLUMN);
        return own ? own : state ? state : layout_varied(layout, field - FIELD_COLUMN);
    }
    bool is_stored =
        (field == FIELD_PLASTIC_STRAIN && layout_has(layout, "state_plastic_strain")) ||
        (field == FIELD_DAMAGE && layout_has(layout, "state_damage"));
    return field < PUBLIC_FIELDS && !is_stored ? built_in_fields[field].name : NULL;
}

int field_count(const world *world) {
    return FIELD_COLUMN + world->particles.layout.column_count;
}

mpmrt_status field_find(world *world, const char *name, field_name *found) {
    spelling spelling = spelling_begin(name ? name : "");
    for (int field = 0; field < field_count(world); field++) {
        const char *known = field_public_name(world, field);
        if (known && strcmp(known, spelling.given) == 0) {
            *found = (field_name)field;
            return MPMRT_OK;
        }
        if (known) {
            spelling_offer(&spelling, known);
        }
    }
    spelling_explain(&spelling, world->errors, "field");
    return MPMRT_ERROR_ARGUMENT;
}

mpmrt_array field_shape(const world *world, field_name field, size_t count) {
    return field_def_shape(field_describe(world, field), world->settings.dimension, count);
}

bool field_is_vector(const world *world, field_name field) {
    return field_describe(world, field).rank == VECTOR;
}

const char *field_unit(const world *world, field_name field) {
    const char *unit = field_describe(world, field).unit;
    for (size_t i = 0; field >= FIELD_COLUMN && !unit && i < world->materials.count; i++) {
        const model *model = ((const material *)world->materials.items[i])->model;
        bool varies = field_describe(world, field).flags & ON_HOST;
        param_table table = varies ? model_table(model) : model_state_table(model);
        const param *param = param_named(table, field_public_name(world, (int)field));
        unit = param ? param->unit : NULL;
    }
    return unit ? unit : "";
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Reads the rows from `first` on, into `rows` or, if those have no data, into the buffer `to`. */
static mpmrt_status fetch(world *world, field_name field, size_t first, mpmrt_array *rows,
                          const buffer *to) {
    field_def described = field_describe(world, field);
    if (rows->count == 0) {
        return MPMRT_OK;
    }
    TRY(described.flags & FROM_MODEL ? world_refresh(world) : MPMRT_OK);
    if (described.flags & ON_HOST) {
        return field == FIELD_DISPLACEMENT ? displacement_fetch(world, rows)
                                           : variation_fetch(world, described.name, rows);
    }
    buffer values = world_buffer(world, "scratch");
    bool is_smoothed = field == FIELD_PRESSURE && world->solver_class->smooths_pressure;
    const buffer *from = is_smoothed || field == FIELD_ACCELERATION ? &values : NULL;
    derived which = field == FIELD_PRESSURE ? DERIVED_PRESSURE : DERIVED_ACCELERATION;
    mpmrt_status status =
        from ? world->solver_class->derive(world->solver, which, &values) : MPMRT_OK;
    field_transfer transfer = {described.name, *rows, .staging = to, from, .is_range = true, first};
    status = status ? status : field_copy_rows(world, transfer);
    buffer_release(&values);
    return status;
}

mpmrt_status field_read(world *world, field_name field, mpmrt_array *rows) {
    *rows = field_shape(world, field, world->particles.count);
    TRY(array_allocate(rows, world->errors));
    mpmrt_status status = fetch(world, field, 0, rows, NULL);
    if (status) {
        mpmrt_array_free(rows);
    }
    return status;
}

mpmrt_status field_read_row(world *world, field_name field, size_t row, double values[9]) {
    bool is_whole = field_describe(world, field).flags & ON_HOST;
    mpmrt_array rows = field_shape(world, field, is_whole ? world->particles.count : 1);
    TRY(array_allocate(&rows, world->errors));
    mpmrt_status status = fetch(world, field, row, &rows, NULL);
    for (int k = 0; k < rows.width; k++) {
        values[k] = array_get(&rows, is_whole ? row : 0, k);
    }
    mpmrt_array_free(&rows);
    return status;
}

mpmrt_status field_copy(world *world, field_name field, user_buffer **copy) {
    if (field_describe(world, field).flags & ON_HOST) {
        mpmrt_array rows;
        TRY(field_read(world, field, &rows));
        return user_buffer_take(world->gpu, &rows, copy);
    }
    field = field == FIELD_POSITION ? FIELD_ROUNDED_POSITION : field;
    mpmrt_array shape = field_shape(world, field, world->particles.count);
    TRY(user_buffer_create(world->gpu, shape.scalar == MPMRT_UINT ? "uint" : "float",
                           MPMRT_INTEGER((int64_t)shape.count * shape.width), copy));
    mpmrt_status status = fetch(world, field, 0, &shape, &(*copy)->buffer);
    if (status) {
        user_buffer_class.free(*copy);
    }
    return status;
}

void name_particle(world *world, uint32_t id, char name[PARTICLE_NAME_SIZE]) {
    if (id == UINT32_MAX) {
        snprintf(name, PARTICLE_NAME_SIZE, "a particle");
        return;
    }
    errors kept = *world->errors;
    mpmrt_array ids = {0};
    mpmrt_array materials = {0};
    snprintf(name, PARTICLE_NAME_SIZE, "particle %u", id);
    bool known =
        !field_read(world, FIELD_ID, &ids) && !field_read(world, FIELD_MATERIAL, &materials);
    for (size_t row = 0; known && row < ids.count; row++) {
        if (array_get(&ids, row, 0) == id) {
            const material *material = material_in_row(world, &materials, row);
            const model *model = material->model;
            int used = snprintf(name, PARTICLE_NAME_SIZE, "particle %u (%.60s, of the model '%s'",
                                id, material->name, model->name);
            snprintf(name + used, (size_t)(PARTICLE_NAME_SIZE - used),
                     model->is_built_in ? ")" : " at %.200s:%d)", model->code.origin,
                     model->code.line);
        }
    }
    mpmrt_array_free(&ids);
    mpmrt_array_free(&materials);
    *world->errors = kept;
}

/* ---- Checking -------------------------------------------------------------------------------- */

static bool is_same_row(const mpmrt_array *rows, const mpmrt_array *present, size_t row) {
    for (int column = 0; column < rows->width; column++) {
        double value = array_get(rows, row, column);
        if ((present->scalar == MPMRT_FLOAT ? (float)value : value) !=
            array_get(present, row, column)) {
            return false;
        }
    }
    return true;
}

static mpmrt_status check_position(world *world, const char *name, const mpmrt_array *rows,
                                   size_t row) {
    const bounds *domain = &world->settings.domain;
    for (int axis = 0; axis < rows->width; axis++) {
        double x = array_get(rows, row, axis);
        double rounding = ldexp(world->settings.dx, -FRACTION_BITS) +
                          fabs(x) * (rows->scalar == MPMRT_FLOAT ? FLT_EPSILON : DBL_EPSILON);
        if (x < domain->min.at[axis] - rounding || x > domain->max.at[axis] + rounding) {
            return REFUSE(world->errors,
                          "%s has %c = %.10g in row %zu, outside the domain (%g to %g m)", name,
                          "xyz"[axis], x, row + 1, domain->min.at[axis], domain->max.at[axis]);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status check_row(world *world, field_name field, const char *name,
                              const mpmrt_array *rows, size_t row) {
    double first = array_get(rows, row, 0);
    if ((field_describe(world, field).flags & POSITIVE_ONLY) && first < FLT_MIN) {
        errors_set(world->errors, "%s has %g in row %zu, and must be greater than 0", name, first,
                   row + 1);
        if (field == FIELD_TEMPERATURE) {
            explain_kelvin(world->errors, first);
        }
        return MPMRT_ERROR_ARGUMENT;
    }
    if (layout_has(&world->particles.layout, "crack") && strcmp(name, "damage") == 0 &&
        (first < 0 || first > 1)) {
        return REFUSE(world->errors, "damage has %g in row %zu, and must be from 0 to 1", first,
                      row + 1);
    }
    if (field == FIELD_MATERIAL && first > (double)world->materials.count) {
        return REFUSE(world->errors, "%s has %g in row %zu, but the materials' ids are 1 to %zu",
                      name, first, row + 1, world->materials.count);
    }
    return field == FIELD_POSITION ? check_position(world, name, rows, row) : MPMRT_OK;
}

mpmrt_status field_check(world *world, field_name field, const char *name, const mpmrt_array *rows,
                         const mpmrt_array *present) {
    mpmrt_array expected = field_shape(world, field, present ? present->count : rows->count);
    TRY(array_check(rows, &expected, world->errors, name));
    for (size_t row = 0; row < rows->count; row++) {
        if (!present || !is_same_row(rows, present, row)) {
            TRY(check_row(world, field, name, rows, row));
        }
    }
    return MPMRT_OK;
}

/* ---- Writing --------------------------------------------------------------------------------- */

mpmrt_status field_write_newest(world *world, field_name field, const mpmrt_array *rows) {
    mpmrt_array converted = field_shape(world, field, 0);
    bool converts = rows->scalar != converted.scalar;
    TRY(converts ? array_convert(rows, world->errors, &converted) : MPMRT_OK);
    field_transfer transfer = {field_describe(world, field).name, converts ? converted : *rows,
                               .is_write = true};
    mpmrt_status status = field_copy_rows(world, transfer);
    mpmrt_array_free(&converted);
    return status;
}

/* Whether the row's material differs from that of the row before. */
static bool begins_run(const mpmrt_array *rows, size_t row) {
    return row == 0 || array_get(rows, row, 0) != array_get(rows, row - 1, 0);
}

/* Adds the columns, and readies the materials, that the new rows call for. */
static mpmrt_status make_room(world *world, field_name field, const mpmrt_array *rows) {
    layout layout = world->particles.layout;
    size_t materials = field == FIELD_MATERIAL ? rows->count : 0;
    if (field == FIELD_MASS) {
        layout_add_sizes(&layout);
    } else if (field == FIELD_TEMPERATURE) {
        layout_add(&layout, "temperature");
        world_extend_layout(world, &layout);
    }
    for (int pass = 0; pass < 2; pass++) { /* a material's columns may depend on a later one's */
        for (size_t row = 0; row < materials; row++) {
            if (begins_run(rows, row)) {
                material_extend_layout(material_in_row(world, rows, row), &layout);
            }
        }
    }
    TRY(world_reserve(world, &layout, rows->count));
    for (size_t row = 0; row < materials; row++) {
        if (begins_run(rows, row)) {
            material_use(material_in_row(world, rows, row));
        }
    }
    return field == FIELD_TEMPERATURE ? materials_expect_temperatures(world, NULL, NULL) : MPMRT_OK;
}

static mpmrt_status write_changes(world *world, field_name field, const mpmrt_array *rows,
                                  const mpmrt_array *present) {
    size_t row = 0;
    while (row < rows->count && is_same_row(rows, present, row)) {
        row++;
    }
    if (row == rows->count) {
        return MPMRT_OK;
    }
    TRY(require_solver(world->errors, world->settings.solver,
                       field == FIELD_DEFORMATION || field == FIELD_VOLUME_RATIO ? BY_MPM : BY_ALL,
                       "writing %s", field_describe(world, field).name));
    TRY(field_describe(world, field).flags & IN_LEDGER ? ledger_before_change(world) : MPMRT_OK);
    TRY(make_room(world, field, rows));
    TRY(field_write_newest(world, field, rows));
    (field == FIELD_POSITION ? world_rearrange : world_touch)(world);
    if (field == FIELD_POSITION || field == FIELD_VELOCITY || field == FIELD_AFFINE ||
        field == FIELD_MATERIAL) {
        world_end_hold(world);
    }
    return MPMRT_OK;
}

/* Writes floats to a field of doubles. A float that equals the rounded present value keeps that
 * value, so reading a field as floats and writing it back changes nothing. */
static mpmrt_status write_unrounded(world *world, field_name field, const mpmrt_array *rows,
                                    const mpmrt_array *present) {
    mpmrt_array exact = *present;
    TRY(array_allocate(&exact, world->errors));
    for (size_t i = 0; i < rows->count * (size_t)rows->width; i++) {
        float given = ((const float *)rows->data)[i];
        double now = ((const double *)present->data)[i];
        ((double *)exact.data)[i] = given == (float)now ? now : given;
    }
    mpmrt_status status = write_changes(world, field, &exact, present);
    mpmrt_array_free(&exact);
    return status;
}

static mpmrt_status refuse_unwritable(world *world, field_name field) {
    errors_set(world->errors,
               "%s cannot be written; these can be:", field_describe(world, field).name);
    for (int i = 0; i < field_count(world); i++) {
        if (field_public_name(world, i) &&
            (field_describe(world, (field_name)i).flags & WRITABLE)) {
            errors_append(world->errors, " %s", field_public_name(world, i));
        }
    }
    return MPMRT_ERROR_ARGUMENT;
}

mpmrt_status field_write(world *world, field_name field, const mpmrt_array *given) {
    if (!(field_describe(world, field).flags & WRITABLE)) {
        return refuse_unwritable(world, field);
    }
    mpmrt_array present;
    TRY(field_read(world, field, &present));
    mpmrt_array rows = array_shaped_like(given, &present);
    bool is_rounded = rows.scalar == MPMRT_FLOAT && present.scalar == MPMRT_DOUBLE;
    mpmrt_status status =
        field_check(world, field, field_public_name(world, (int)field), &rows, &present);
    if (!status) {
        status = (is_rounded ? write_unrounded : write_changes)(world, field, &rows, &present);
    }
    mpmrt_array_free(&present);
    return status;
}
