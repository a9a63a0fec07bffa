#include "scene/materials/specimen.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "constitutive/material_use.h"
#include "scene/materials/material_create.h"
#include "scene/materials/material_object.h"

enum { COMPONENTS = 6, FIXED_COLUMNS = 3 + 2 * COMPONENTS };
static const char COLUMNS[] =
    "time strain_xx strain_yy strain_zz strain_xy strain_yz strain_xz stress_xx stress_yy "
    "stress_zz stress_xy stress_yz stress_xz pressure deviator";

struct specimen {
    world *world;
    material *material;
    specimen_row last;
    double time, strain[COMPONENTS];
};

/* One part of the path, along which strains and stresses change at constant rates. */
typedef struct leg {
    double strain[9], stress[COMPONENTS]; /* NaN where it is not given */
    double duration;
    int64_t steps;
} leg;

// clang-format off
#define STRAIN(name, i) {"strain." #name, PARAM_NUMBER, offsetof(leg, strain[i]), 0, ANY, "", "", PARAM_OPTIONAL}
#define STRESS(name, i) {"stress." #name, PARAM_NUMBER, offsetof(leg, stress[i]), 0, ANY, "Pa", "", PARAM_OPTIONAL}
static const param params[] = {
    STRAIN(xx, 0), STRAIN(xy, 1), STRAIN(xz, 2), STRAIN(yx, 3), STRAIN(yy, 4), STRAIN(yz, 5),
    STRAIN(zx, 6), STRAIN(zy, 7), STRAIN(zz, 8),
    STRESS(xx, 0), STRESS(yy, 1), STRESS(zz, 2), STRESS(xy, 3), STRESS(yz, 4), STRESS(xz, 5),
    {"duration", PARAM_NUMBER, offsetof(leg, duration), 1, POSITIVE, "s", ""},
    {"steps", PARAM_INTEGER, offsetof(leg, steps), 100, RANGE(1, 100000), "", ""},
};
// clang-format on

/* ---- Driving --------------------------------------------------------------------------------- */

static mpmrt_status read_leg(errors *errors, const mpmrt_entry *settings, leg *leg) {
    static const int strain_of_stress[COMPONENTS] = {0, 4, 8, 1, 5, 2};
    TRY(params_create(PARAM_TABLE("drive", params), errors, settings, 0, leg));
    for (int k = 0; k < COMPONENTS; k++) {
        if (!isnan(leg->stress[k]) && !isnan(leg->strain[strain_of_stress[k]])) {
            return REFUSE(errors, "give %s or %s, not both: each follows from the other",
                          params[strain_of_stress[k]].name, params[9 + k].name);
        }
    }
    for (int k = 0; k < 9; k++) {
        leg->strain[k] = isnan(leg->strain[k]) ? 0 : leg->strain[k];
        if (fabs(leg->strain[k]) > 3.2 * (double)leg->steps) {
            return REFUSE(errors, "%s = %g needs more than %lld steps", params[k].name,
                          leg->strain[k], (long long)leg->steps);
        }
    }
    return MPMRT_OK;
}

/* Fills `rows` from `first` on. Each step is a dispatch, as llvmpipe ends a long loop silently. */
static mpmrt_status take_steps(specimen *specimen, const leg *leg, size_t first,
                               specimen_row *rows) {
    world *world = specimen->world;
    size_t last = (size_t)leg->steps;
    double steps = fmax((double)leg->steps, 1);
    kernel *kernel = NULL;
    TRY(world_kernel(world, "constitutive/specimen.comp", "", &kernel));
    TRY(buffer_reserve(&world->scratch, (last + 1) * sizeof *rows));
    buffer_write(&world->scratch, 0, sizeof *rows, &specimen->last);
    kernel_bind(kernel, "specimen_rows", &world->scratch);
    kernel_set(kernel, "dt", leg->duration / steps);
    double values[9];
    for (int k = 0; k < 9; k++) {
        values[k] = leg->strain[k] / steps;
    }
    kernel_set_all(kernel, "given_strain", values);
    for (size_t step = first; step <= last; step++) {
        TRY(check_interrupt(world->host));
        for (int k = 0; k < COMPONENTS; k++) {
            double start = specimen->last.stress[k];
            values[k] = start + (leg->stress[k] - start) * (double)step / steps;
        }
        kernel_set(kernel, "temperature", specimen->material->state.values.temperature);
        kernel_set_all(kernel, "target", values);
        kernel_set(kernel, "row", (double)step);
        kernel_run_groups(kernel, 1);
    }
    buffer_read(&world->scratch, 0, (last + 1) * sizeof *rows, rows);
    return gpu_check(world->gpu);
}

static mpmrt_status check_step(const specimen *specimen, const leg *leg, const specimen_row *rows,
                               int64_t step) {
    errors *errors = specimen->world->errors;
    const char *name = specimen->material->name;
    const float *stress = rows[step].stress;
    float sum = 0;
    for (int k = 0; k < COMPONENTS; k++) {
        sum += stress[k];
    }
    if (!isfinite(sum)) {
        return FAIL(errors, MPMRT_ERROR_SIMULATION,
                    "at step %lld of %lld, the stress of %s is NaN or infinite", (long long)step,
                    (long long)leg->steps, name);
    }
    if (rows[step].has_met) {
        return MPMRT_OK;
    }
    errors_set(errors, "at step %lld of %lld, %s cannot bear the stress; it reaches",
               (long long)step, (long long)leg->steps, name);
    for (int k = 0; k < COMPONENTS; k++) {
        if (!isnan(leg->stress[k])) {
            errors_append(errors, " %s = %.5g Pa,", params[9 + k].name, stress[k]);
        }
    }
    errors_append(errors, " and is left as it was before this call. If it is flowing fast, try "
                          "more steps");
    return MPMRT_ERROR_SIMULATION;
}

static void write_history(const specimen *specimen, double *columns) {
    const float *stress = specimen->last.stress;
    double pressure = 0 - ((double)stress[0] + stress[1] + stress[2]) / 3; /* never -0 */
    double squares = 0;
    *columns++ = specimen->time;
    for (int k = 0; k < COMPONENTS; k++) {
        columns[k] = specimen->strain[k];
        columns[COMPONENTS + k] = stress[k];
        squares += k < 3 ? pow(stress[k] + pressure, 2) : 2 * pow(stress[k], 2);
    }
    columns += (ptrdiff_t)2 * COMPONENTS;
    *columns++ = pressure;
    *columns++ = sqrt(1.5 * squares);
    for (int k = 0; k < specimen->material->model->state_count; k++) {
        columns[k] = specimen->last.states[k];
    }
}

/* Changes the specimen only if every step succeeds. */
static mpmrt_status run_leg(specimen *specimen, const leg *leg, specimen_row *rows,
                            mpmrt_array *history) {
    int state_count = specimen->material->model->state_count;
    TRY(take_steps(specimen, leg, 1, rows));
    for (int64_t step = 1; step <= leg->steps; step++) {
        TRY(check_step(specimen, leg, rows, step));
    }
    *history = (mpmrt_array){MPMRT_DOUBLE, FIXED_COLUMNS + state_count, (size_t)leg->steps + 1};
    TRY(array_allocate(history, specimen->world->errors));
    double start = specimen->time;
    for (size_t step = 0; step < history->count; step++) {
        specimen->last = rows[step];
        specimen->time = start + leg->duration * (double)step / (double)leg->steps;
        for (int k = 0; step > 0 && k < COMPONENTS; k++) {
            specimen->strain[k] += rows[step].strain[k];
        }
        write_history(specimen, (double *)history->data + step * (size_t)history->width);
    }
    return MPMRT_OK;
}

mpmrt_status specimen_drive(specimen *specimen, const mpmrt_entry *settings, mpmrt_array *history) {
    leg leg;
    TRY(read_leg(specimen->world->errors, settings, &leg));
    specimen_row *rows = malloc(((size_t)leg.steps + 1) * sizeof *rows);
    mpmrt_status status =
        rows ? run_leg(specimen, &leg, rows, history) : OUT_OF_MEMORY(specimen->world->errors);
    free(rows);
    return status;
}

/* ---- The object ------------------------------------------------------------------------------ */

static void specimen_free(void *object) {
    specimen *specimen = object;
    if (specimen->world) {
        world_free(specimen->world);
    }
    free(specimen);
}

static mpmrt_status prepare(specimen *made, host *host, const solver_class *solver_class,
                            const mpmrt_entry *given) {
    settings settings;
    TRY(settings_create(
        host->systems, &host->errors,
        MPMRT_ENTRIES({"domain.min", MPMRT_VECTOR(0, 0, 0)}, {"domain.max", MPMRT_VECTOR(1, 1, 1)}),
        &settings));
    TRY(world_create(host, &settings, solver_class, &made->world));
    TRY(material_create(made->world, given, (void **)&made->material));
    layout layout = made->world->particles.layout;
    material_add_model_columns(made->material, &layout);
    TRY(world_reserve(made->world, &layout, 1));
    made->material->state.used = true;
    const leg none = {.stress = {NAN, NAN, NAN, NAN, NAN, NAN}};
    return take_steps(made, &none, 0, &made->last);
}

mpmrt_status specimen_create(host *host, const solver_class *solver_class,
                             const mpmrt_entry *settings, specimen **created) {
    specimen *made = calloc(1, sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(&host->errors);
    }
    mpmrt_status status = prepare(made, host, solver_class, settings);
    if (status) {
        specimen_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

static mpmrt_status specimen_report(void *object, const char *key, report *report) {
    const specimen *specimen = object;
    const model *model = specimen->material->model;
    text columns = {0};
    text_add(&columns, "%s", COLUMNS);
    for (int k = 0; k < model->state_count; k++) {
        text_add(&columns, " %s", model->states[k].name);
    }
    report_add(report, "columns", MPMRT_TEXT(text_string(&columns)));
    report->failed |= columns.failed;
    text_free(&columns);
    return material_class.report(specimen->material, key, report);
}

static mpmrt_status specimen_assign(void *object, const mpmrt_entry *settings) {
    return material_class.assign(((specimen *)object)->material, settings);
}

const object_class specimen_class = {"specimen", specimen_report, specimen_assign, specimen_free};
