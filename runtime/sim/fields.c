#include "sim/fields.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/spelling.h"
#include "sim/material.h"
#include "sim/transport.h"

typedef enum rank { SCALAR, VECTOR, MATRIX, TENSOR /* 3x3 in 2D too */ } rank;

enum {
    WRITABLE = 1,
    POSITIVE_ONLY = 2,
    FROM_MODEL = 4, /* it depends on the stiffness */
};

/* Each is a member of Particle in sim/particle.glsl. */
static const struct field {
    const char *name;
    mpmrt_scalar scalar;
    rank rank;
    unsigned flags;
} fields[] = {
    [FIELD_ID] = {"id", MPMRT_UINT, SCALAR, 0},
    [FIELD_POSITION] = {"position", MPMRT_DOUBLE, VECTOR, WRITABLE},
    [FIELD_VELOCITY] = {"velocity", MPMRT_FLOAT, VECTOR, WRITABLE},
    [FIELD_AFFINE] = {"affine", MPMRT_FLOAT, MATRIX, WRITABLE},
    [FIELD_MASS] = {"mass", MPMRT_FLOAT, SCALAR, WRITABLE | POSITIVE_ONLY},
    [FIELD_MATERIAL] = {"material", MPMRT_UINT, SCALAR, WRITABLE | POSITIVE_ONLY},
    [FIELD_BODY] = {"body", MPMRT_UINT, SCALAR, 0},
    [FIELD_DEFORMATION] = {"deformation", MPMRT_FLOAT, MATRIX, WRITABLE},
    [FIELD_VOLUME_RATIO] = {"volume_ratio", MPMRT_FLOAT, SCALAR, WRITABLE | POSITIVE_ONLY},
    [FIELD_DENSITY] = {"density", MPMRT_FLOAT, SCALAR, 0},
    [FIELD_PRESSURE] = {"pressure", MPMRT_FLOAT, SCALAR, FROM_MODEL},
    [FIELD_STRESS] = {"stress", MPMRT_FLOAT, TENSOR, FROM_MODEL},
    [FIELD_ELASTIC_ENERGY] = {"elastic_energy", MPMRT_FLOAT, SCALAR, FROM_MODEL},
    [FIELD_SHARE] = {"share", MPMRT_FLOAT, SCALAR, 0},
};

mpmrt_status field_find(world *world, const char *name, field_name *found) {
    int index = spelling_find(world->errors, "field", name, fields, PUBLIC_FIELDS, sizeof *fields);
    *found = (field_name)index;
    return index < 0 ? MPMRT_ERROR_ARGUMENT : MPMRT_OK;
}

mpmrt_array field_shape(const world *world, field_name field, size_t count) {
    int d = world->settings.dimension;
    const int widths[] = {[SCALAR] = 1, [VECTOR] = d, [MATRIX] = d * d, [TENSOR] = 9};
    return (mpmrt_array){fields[field].scalar, widths[fields[field].rank], count, NULL};
}

void layout_add_sizes(layout *layout) {
    if (!layout_has(layout, "given_mass")) {
        layout_add(layout, "given_mass", "float", 1);
        layout_add(layout, "given_share", "float", 1);
        layout_add(layout, "given_depth", "float", 1);
    }
}

/* ---- Reading --------------------------------------------------------------------------------- */

static mpmrt_status fill_rows(world *world, field_name field, mpmrt_array *rows) {
    const buffer *from_solver = NULL;
    if (fields[field].flags & FROM_MODEL) {
        TRY(materials_choose_stiffness(world));
    }
    if (field == FIELD_PRESSURE) {
        TRY(world->solver_class->smooth_pressure(world->solver, &from_solver));
    }
    return transport_out(world, fields[field].name, from_solver, rows);
}

mpmrt_status field_read(world *world, field_name field, mpmrt_array *rows) {
    *rows = field_shape(world, field, world->particles.count);
    TRY(array_allocate(rows, world->errors));
    mpmrt_status status = rows->count > 0 ? fill_rows(world, field, rows) : MPMRT_OK;
    if (status) {
        mpmrt_array_free(rows);
    }
    return status;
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
    if ((fields[field].flags & POSITIVE_ONLY) && first < FLT_MIN) {
        return REFUSE(world->errors, "%s has %g in row %zu, and must be greater than 0", name,
                      first, row + 1);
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
    mpmrt_array stored = field_shape(world, field, rows->count);
    if (rows->scalar == stored.scalar) {
        return transport_in(world, fields[field].name, rows);
    }
    TRY(array_allocate(&stored, world->errors));
    for (size_t row = 0; row < rows->count; row++) {
        for (int column = 0; column < rows->width; column++) {
            array_set(&stored, row, column, array_get(rows, row, column));
        }
    }
    mpmrt_status status = transport_in(world, fields[field].name, &stored);
    mpmrt_array_free(&stored);
    return status;
}

static material *material_in_row(const world *world, const mpmrt_array *rows, size_t row) {
    return world->materials.items[(size_t)array_get(rows, row, 0) - 1];
}

static mpmrt_status make_room(world *world, field_name field, const mpmrt_array *rows) {
    layout layout = world->particles.layout;
    size_t materials = field == FIELD_MATERIAL ? rows->count : 0;
    if (field == FIELD_MASS) {
        layout_add_sizes(&layout);
    }
    for (size_t row = 0; row < materials; row++) {
        material_extend_layout(material_in_row(world, rows, row), &layout);
    }
    TRY(world_reserve(world, &layout, rows->count));
    for (size_t row = 0; row < materials; row++) {
        material_use(material_in_row(world, rows, row));
    }
    return MPMRT_OK;
}

static mpmrt_status write_changes(world *world, field_name field, const mpmrt_array *rows,
                                  const mpmrt_array *present) {
    TRY(field_check(world, field, fields[field].name, rows, present));
    size_t row = 0;
    while (row < rows->count && is_same_row(rows, present, row)) {
        row++;
    }
    if (row == rows->count) {
        return MPMRT_OK;
    }
    TRY(make_room(world, field, rows));
    TRY(field_write_newest(world, field, rows));
    world_touch(world);
    return MPMRT_OK;
}

mpmrt_status field_write(world *world, field_name field, const mpmrt_array *rows) {
    if (!(fields[field].flags & WRITABLE)) {
        errors_set(world->errors, "%s cannot be written; these can be:", fields[field].name);
        for (int i = 0; i < PUBLIC_FIELDS; i++) {
            if (fields[i].flags & WRITABLE) {
                errors_append(world->errors, " %s", fields[i].name);
            }
        }
        return MPMRT_ERROR_ARGUMENT;
    }
    mpmrt_array present;
    TRY(field_read(world, field, &present));
    mpmrt_status status = write_changes(world, field, rows, &present);
    mpmrt_array_free(&present);
    return status;
}
