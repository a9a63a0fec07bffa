#include "physics/air/air_fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/spelling.h"

typedef enum air_field { AIR_POSITION, AIR_VELOCITY, AIR_TEMPERATURE, AIR_SMOKE } air_field;
static const char *const names[] = {"position", "velocity", "temperature", "smoke"};

/* The air's planes, on the host. */
typedef struct copy {
    const air *air;
    mpmrt_array planes;
} copy;

static size_t row_count(const air *air) {
    return (size_t)(air->cells[0] * air->cells[1] * air->cells[2]);
}

static vector cell_in_row(const air *air, size_t row) {
    vector cell = {.size = air->world->settings.dimension};
    for (int axis = 2; axis >= 0; axis--) {
        cell.at[axis] = (double)(row % (size_t)air->cells[axis]);
        row /= (size_t)air->cells[axis];
    }
    return cell;
}

/* A cell's value in a plane. For a velocity, `is_above` chooses the cell's high face. */
static float *value_in(const copy *copy, int plane, vector cell, bool is_above) {
    const double *size = copy->air->size;
    if (is_above) {
        cell.at[plane] = fmod(cell.at[plane] + 1, size[plane]);
    }
    size_t index = (size_t)((cell.at[0] * size[1] + cell.at[1]) * size[2] + cell.at[2]);
    return (float *)copy->planes.data + (size_t)plane * air_plane_size(copy->air) + index;
}

static double value_of(const copy *copy, air_field field, vector cell, int axis) {
    const settings *settings = &copy->air->world->settings;
    switch (field) {
    case AIR_POSITION:
        return settings->domain.min.at[axis] + (cell.at[axis] + 0.5) * copy->air->spacing[axis];
    case AIR_VELOCITY:
        return 0.5 *
               ((double)*value_in(copy, axis, cell, false) + *value_in(copy, axis, cell, true));
    case AIR_TEMPERATURE:
        return heat_settings_of(settings)->ambient_temperature +
               *value_in(copy, settings->dimension, cell, false);
    default:
        return *value_in(copy, settings->dimension + 1, cell, false);
    }
}

static mpmrt_status read_from(const copy *copy, air_field field, mpmrt_array *rows) {
    const air *air = copy->air;
    *rows =
        (mpmrt_array){field == AIR_POSITION ? MPMRT_DOUBLE : MPMRT_FLOAT,
                      field <= AIR_VELOCITY ? air->world->settings.dimension : 1, row_count(air)};
    TRY(array_allocate(rows, air->world->errors));
    for (size_t row = 0; row < rows->count; row++) {
        for (int axis = 0; axis < rows->width; axis++) {
            array_set(rows, row, axis, value_of(copy, field, cell_in_row(air, row), axis));
        }
    }
    return MPMRT_OK;
}

static int find_field(const air *air, const char *name) {
    return FIND_NAMED(air->world->errors, "field of the air", name, names);
}

mpmrt_status air_read(const air *air, const char *field, mpmrt_array *rows) {
    int found = find_field(air, field);
    copy copy = {air};
    TRY(found < 0 ? MPMRT_ERROR_ARGUMENT : air_download(air, &copy.planes));
    mpmrt_status status = read_from(&copy, (air_field)found, rows);
    mpmrt_array_free(&copy.planes);
    return status;
}

/* ---- Writing --------------------------------------------------------------------------------- */

static mpmrt_status check_rows(const air *air, air_field field, const mpmrt_array *rows,
                               const mpmrt_array *present, bool *differs) {
    errors *errors = air->world->errors;
    if (field == AIR_POSITION) {
        return REFUSE(errors, "position cannot be written; velocity, temperature and smoke can be");
    }
    TRY(array_check(rows, present, errors, names[field]));
    for (size_t row = 0; row < rows->count; row++) {
        double first = array_get(rows, row, 0);
        bool is_same = true;
        for (int axis = 0; axis < rows->width; axis++) {
            is_same = is_same && (float)array_get(rows, row, axis) == array_get(present, row, axis);
        }
        *differs = *differs || !is_same;
        if (!is_same && (field == AIR_SMOKE ? first < 0 : field == AIR_TEMPERATURE && first <= 0)) {
            errors_set(errors, "%s has %g in row %zu, and must be %s 0", names[field], first,
                       row + 1, field == AIR_SMOKE ? "at least" : "greater than");
            explain_kelvin(errors, field == AIR_SMOKE ? 1 : first);
            return MPMRT_ERROR_ARGUMENT;
        }
    }
    return MPMRT_OK;
}

/* A face gains the mean of its two cells' changes, or its one cell's whole change at a side. */
static void change_velocity(const copy *copy, vector cell, int axis, double change) {
    const air *air = copy->air;
    bool has_ends = air->size[axis] > air->cells[axis];
    *value_in(copy, axis, cell, false) +=
        (float)(has_ends && cell.at[axis] == 0 ? change : change / 2);
    *value_in(copy, axis, cell, true) +=
        (float)(has_ends && cell.at[axis] + 1 == air->cells[axis] ? change : change / 2);
}

static mpmrt_status store(const air *air, air_field field, const mpmrt_array *rows) {
    const settings *settings = &air->world->settings;
    copy copy = {air};
    mpmrt_array present = {0};
    TRY(air_download(air, &copy.planes));
    mpmrt_status status = read_from(&copy, field, &present);
    for (size_t row = 0; !status && row < rows->count; row++) {
        vector cell = cell_in_row(air, row);
        for (int axis = 0; field == AIR_VELOCITY && axis < rows->width; axis++) {
            change_velocity(&copy, cell, axis,
                            array_get(rows, row, axis) - array_get(&present, row, axis));
        }
        if (field != AIR_VELOCITY) {
            double zero = field == AIR_SMOKE ? 0 : heat_settings_of(settings)->ambient_temperature;
            *value_in(&copy, settings->dimension + (field == AIR_SMOKE), cell, false) =
                (float)(array_get(rows, row, 0) - zero);
        }
    }
    air_upload(air, &copy.planes);
    mpmrt_array_free(&present);
    mpmrt_array_free(&copy.planes);
    return status;
}

mpmrt_status air_write(air *air, const char *field, const mpmrt_array *given) {
    mpmrt_array present;
    bool differs = false;
    TRY(air_read(air, field, &present));
    air_field found = (air_field)find_field(air, field);
    mpmrt_array rows = array_shaped_like(given, &present);
    mpmrt_status status = check_rows(air, found, &rows, &present, &differs);
    mpmrt_array_free(&present);
    if (status || !differs) {
        return status;
    }
    TRY(air_interrupt(air));
    TRY(found == AIR_TEMPERATURE ? world_add_column(air->world, "temperature") : MPMRT_OK);
    return store(air, found, &rows);
}

/* ---- Totals and exports ---------------------------------------------------------------------- */

mpmrt_status air_report_totals(const air *air, report *report) {
    copy copy = {air};
    TRY(air_download(air, &copy.planes));
    double mass = air_cell_mass(air);
    vector momentum = {.size = air->world->settings.dimension};
    double energy = 0;
    double temperatures = 0;
    double smoke = 0;
    for (size_t row = 0; row < row_count(air); row++) {
        vector cell = cell_in_row(air, row);
        for (int axis = 0; axis < cell.size; axis++) {
            momentum.at[axis] += mass * value_of(&copy, AIR_VELOCITY, cell, axis);
            energy += mass / 4 *
                      (pow(*value_in(&copy, axis, cell, false), 2) +
                       pow(*value_in(&copy, axis, cell, true), 2));
        }
        temperatures += value_of(&copy, AIR_TEMPERATURE, cell, 0);
        smoke += value_of(&copy, AIR_SMOKE, cell, 0);
    }
    mpmrt_array_free(&copy.planes);
    report_add(report, "mass", MPMRT_NUMBER(mass * (double)row_count(air)));
    report_vector(report, "momentum", momentum);
    report_add(report, "kinetic_energy", MPMRT_NUMBER(energy));
    report_add(report, "heat", MPMRT_NUMBER(mass * air->values.heat_capacity * temperatures));
    report_add(report, "smoke", MPMRT_NUMBER(smoke * mass / air->values.density));
    return MPMRT_OK;
}

mpmrt_status air_dataset(const air *air, dataset **made) {
    copy copy = {air};
    TRY(air_download(air, &copy.planes));
    dataset *all = *made = calloc(1, sizeof **made);
    mpmrt_status status = all ? MPMRT_OK : OUT_OF_MEMORY(air->world->errors);
    for (air_field field = 0; !status && field < COUNT_OF(names); field++) {
        dataset_field *added = &all->fields[all->count++];
        all->time = air->world->time;
        snprintf(added->name, sizeof added->name, "%s", names[field]);
        added->is_vector = field <= AIR_VELOCITY;
        status = read_from(&copy, field, &added->rows);
    }
    if (status && all) {
        dataset_free(all);
    }
    mpmrt_array_free(&copy.planes);
    return status;
}
