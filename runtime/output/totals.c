#include "output/totals.h"

#include "base/power.h"
#include "output/filter.h"
#include "output/fold.h"
#include "output/shared.h"
#include "particles/motion.h"

static vector vector_at(const double *sums, int size) {
    return (vector){{sums[0], sums[1], sums[2]}, size};
}

/* Turns the sums of totals.comp into SI units, with moments about the origin. */
static void to_si_units(const settings *settings, double mass_scale, double sums[TOTALS]) {
    for (int k = TOTAL_MASS; k < TOTALS; k++) {
        sums[k] /= mass_scale;
    }
    vector corner = settings->domain.min;
    vector of_corner = vector_cross(corner, vector_at(&sums[TOTAL_MOMENTUM], 3));
    for (int axis = 0; axis < 3; axis++) {
        double *moment = &sums[TOTAL_MOMENT + axis];
        double *angular = &sums[TOTAL_ANGULAR_MOMENTUM + axis];
        *moment = settings->dx * *moment + corner.at[axis] * sums[TOTAL_MASS];
        *angular = settings->dx * *angular + of_corner.at[axis];
    }
}

mpmrt_status totals_report(world *world, const mpmrt_entry *settings, report *report) {
    static const param params[] = {FILTER_PARAMS(0)};
    int dimension = world->settings.dimension;
    filter filter = {0};
    double sums[TOTALS] = {0};
    TRY(params_create(PARAM_TABLE("totals", params), world->errors, settings, 0, &filter));
    TRY(world->particles.count > 0 ? world_refresh(world) : MPMRT_OK);
    TRY(filter_choose(world, &filter));
    if (world->particles.count > 0) {
        double mass_scale = power_of_two_below(1 / cell_volume(&world->settings));
        kernel *kernel = NULL;
        TRY(world_kernel(world, "output/totals.comp", "", &kernel));
        kernel_set(kernel, "carries_affine", carries_affine(&world->settings));
        kernel_set(kernel, "mass_scale", mass_scale);
        TRY(fold_chosen(world, kernel, REDUCE_SUM, TOTALS, sums));
        to_si_units(&world->settings, mass_scale, sums);
    }
    motion motion = {(int64_t)sums[TOTAL_COUNT],
                     sums[TOTAL_MASS],
                     sums[TOTAL_KINETIC_ENERGY],
                     vector_at(&sums[TOTAL_MOMENTUM], dimension),
                     vector_at(&sums[TOTAL_MOMENT], dimension),
                     vector_at(&sums[TOTAL_ANGULAR_MOMENTUM], 3)};
    motion_report(&motion, report);
    report_add(report, "affine_energy", MPMRT_NUMBER(sums[TOTAL_AFFINE_ENERGY]));
    report_add(report, "elastic_energy", MPMRT_NUMBER(sums[TOTAL_ELASTIC_ENERGY]));
    report_add(report, "heat", MPMRT_NUMBER(sums[TOTAL_HEAT]));
    report_add(report, "potential_energy",
               MPMRT_NUMBER(0 - vector_dot(world->settings.gravity, motion.moment)));
    return MPMRT_OK;
}
