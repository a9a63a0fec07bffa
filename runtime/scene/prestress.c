#include "scene/prestress.h"

#include <string.h>

#include "base/array.h"
#include "base/spelling.h"
#include "particles/evaluate.h"
#include "particles/field_copy.h"
#include "scene/materials/stiffness.h"
#include "scene/overburden.h"

/* The row and column of each component, as in constitutive/stress_control.glsl. */
enum { COMPONENTS = 6 };
static const int ROW[COMPONENTS] = {0, 1, 2, 0, 1, 0}, COLUMN[COMPONENTS] = {0, 1, 2, 1, 2, 2};

static double entry_of(const prestress *prestress, size_t row, int i, int j) {
    return prestress->given.kind == MPMRT_KIND_ARRAY
               ? array_get(&prestress->given.array, 3 * (size_t)i + (size_t)j, 0)
               : array_get(&prestress->rows, row, 3 * i + j);
}

static mpmrt_status check_row(world *world, const prestress *prestress, size_t row) {
    double size = 0;
    for (int k = 0; k < COMPONENTS; k++) {
        size = fmax(size, fabs(entry_of(prestress, row, ROW[k], COLUMN[k])));
    }
    for (int k = 3; k < COMPONENTS; k++) {
        double upper = entry_of(prestress, row, ROW[k], COLUMN[k]);
        double lower = entry_of(prestress, row, COLUMN[k], ROW[k]);
        char a = "xyz"[ROW[k]];
        char b = "xyz"[COLUMN[k]];
        if (fabs(upper - lower) > 1e-4 * size) {
            return REFUSE(world->errors,
                          "stress must be symmetric, but has %c%c = %g and %c%c = %g", a, b, upper,
                          b, a, lower);
        }
        if (COLUMN[k] == world->settings.dimension && upper != 0) {
            return REFUSE(world->errors, "stress has %c%c = %g, which must be 0 in 2D", a, b,
                          upper);
        }
    }
    return MPMRT_OK;
}

mpmrt_status prestress_evaluate(world *world, prestress *prestress, const mpmrt_array *positions) {
    static const char *const words[] = {"at_rest"};
    mpmrt_value given = prestress->given;
    if (given.kind == MPMRT_KIND_TEXT) {
        return FIND_NAMED(world->errors, "stress", given.text, words) < 0 ? MPMRT_ERROR_ARGUMENT
                                                                          : MPMRT_OK;
    }
    if (given.kind == MPMRT_KIND_ARRAY) {
        if (given.array.width != 1 || given.array.count != 9) {
            return REFUSE(world->errors, "stress must be " PRESTRESS_FORM ", in 2D too");
        }
        TRY(array_check(&given.array, &(mpmrt_array){MPMRT_FLOAT, 1, 9}, world->errors, "stress"));
        return check_row(world, prestress, 0);
    }
    if (given.kind == MPMRT_KIND_FUNCTION) {
        TRY(evaluate_at(world, given.function, "stress", positions, 9, &prestress->rows));
    }
    for (size_t row = 0; row < prestress->rows.count; row++) {
        TRY(check_row(world, prestress, row));
    }
    return MPMRT_OK;
}

/* A target of NaN leaves that component's strain alone. */
static mpmrt_status impose(material *material, const mpmrt_array *targets, bool is_weight) {
    world *world = material->world;
    kernel *kernel = NULL;
    uint32_t missed = 0;
    TRY(materials_choose_stiffness(world));
    TRY(buffer_reserve(&world->scratch, sizeof missed));
    TRY(world_kernel(world, "scene/prestress.comp", "", &kernel));
    buffer_clear(&world->scratch);
    kernel_bind(kernel, "outcome", &world->scratch);
    kernel_set(kernel, "is_weight", is_weight);
    TRY(field_copy_in_by(world, kernel, targets));
    buffer_read(&world->scratch, 0, sizeof missed, &missed);
    material->state.provisional = 0; /* another modulus would change the stress */
    world_touch(world);
    if (missed > 0) {
        warn(world->errors,
             "%u particles cannot bear the stress that they are to start with, and have the "
             "nearest that they can",
             missed);
    }
    return MPMRT_OK;
}

mpmrt_status prestress_write(const prestress *prestress, material *material, size_t count) {
    if (prestress->given.kind == MPMRT_KIND_NONE || prestress->given.kind == MPMRT_KIND_TEXT) {
        return MPMRT_OK;
    }
    world *world = material->world;
    mpmrt_array targets = {MPMRT_FLOAT, COMPONENTS, count};
    TRY(array_allocate(&targets, world->errors));
    for (size_t row = 0; row < count; row++) {
        for (int k = 0; k < COMPONENTS; k++) {
            bool exists = k < 4 || world->settings.dimension == 3;
            array_set(&targets, row, k, exists ? entry_of(prestress, row, ROW[k], COLUMN[k]) : NAN);
        }
    }
    world_touch(world); /* so that a modulus is chosen with the new particles in view */
    mpmrt_status status = impose(material, &targets, false);
    mpmrt_array_free(&targets);
    return status;
}

/* Only the plane across the axis bears the weight, and nothing strains along that plane. */
static void aim_at_weight(const settings *settings, int axis, const mpmrt_array *loads,
                          mpmrt_array *targets) {
    double down = settings->gravity.at[axis] < 0 ? 1 : -1;
    for (int k = 0; k < COMPONENTS; k++) {
        bool bears = (ROW[k] == axis || COLUMN[k] == axis) && COLUMN[k] < settings->dimension;
        double pull = bears ? down * settings->gravity.at[ROW[k] + COLUMN[k] - axis] : NAN;
        for (size_t row = 0; row < loads->count; row++) {
            array_set(targets, row, k, pull * array_get(loads, row, 0));
        }
    }
}

mpmrt_status prestress_settle(const prestress *prestress, material *material, const body *body) {
    world *world = material->world;
    const double *gravity = world->settings.gravity.at;
    if (prestress->given.kind != MPMRT_KIND_TEXT || world->particles.count == 0) {
        return MPMRT_OK;
    }
    int axis = 1;
    for (int other = 0; other < 3; other++) {
        axis = fabs(gravity[other]) > fabs(gravity[axis]) ? other : axis;
    }
    dynarray_add(&world->resting, &body->id);
    TRY(dynarray_check(&world->resting, world->errors));
    mpmrt_array loads = {0};
    mpmrt_array targets = {MPMRT_FLOAT, COMPONENTS, world->particles.count};
    mpmrt_status status = overburden_measure(world, body, axis, &loads);
    status = status ? status : array_allocate(&targets, world->errors);
    if (!status) {
        aim_at_weight(&world->settings, axis, &loads, &targets);
        status = impose(material, &targets, true);
    }
    mpmrt_array_free(&loads);
    mpmrt_array_free(&targets);
    return status;
}
