#include "scene/fill/point_file.h"

#include "base/array.h"
#include "io/geometry.h"
#include "meshes/spacing.h"

/* A file's rounded digits make a lattice's volumes differ by up to the fraction UNEVEN, and move
 * their mean by up to ROUNDING. */
static const double UNEVEN = 0.01;
static const double ROUNDING = 1e-4;

mpmrt_status point_file_load(world *world, const char *path, mpmrt_value columns,
                             mpmrt_array *positions) {
    int dimension = world->settings.dimension;
    SCOPED(dynarray_free) dynarray points = DYNARRAY_OF(vector);
    TRY(points_load(world->errors, &world->host->path_sandbox, path, columns, dimension, &points));
    return array_from_vectors(&points, dimension, world->errors, positions);
}

static mpmrt_status keep_sizes(world *world, const double *volumes, double cell, filled *points,
                               double *share) {
    size_t count = points->positions.count;
    double mean = 0;
    for (size_t row = 0; row < count; row++) {
        mean += volumes[row] / (double)count;
    }
    bool is_even = true;
    for (size_t row = 0; row < count; row++) {
        is_even &= fabs(volumes[row] / mean - 1) < UNEVEN;
    }
    double usual = ldexp(1, -world->settings.dimension);
    *share = fabs(mean / cell / usual - 1) < ROUNDING ? usual : mean / cell;
    if (is_even) {
        return MPMRT_OK;
    }
    points->sizes = (mpmrt_array){MPMRT_FLOAT, CUT_COLUMNS, count};
    TRY(array_allocate(&points->sizes, world->errors));
    for (size_t row = 0; row < count; row++) {
        array_set(&points->sizes, row, CUT_SHARE, volumes[row] / cell);
    }
    return MPMRT_OK;
}

mpmrt_status point_file_size(world *world, const char *path, filled *points, double *share) {
    int dimension = world->settings.dimension;
    double dx = world->settings.dx;
    double cell = pow(dx, dimension);
    size_t loose = 0;
    SCRATCH(double, volumes, points->positions.count, world->errors);
    TRY(cloud_measure(&points->positions, cell, ldexp(cell, -dimension), world->errors, volumes,
                      &loose));
    TRY(keep_sizes(world, volumes, cell, points, share));
    if (loose > 0) {
        warn(world->errors,
             "%zu of the %zu points of %s fill no %s, so each is taken as a %s of their spacing, "
             "and at most a cell; give masses or per_cell for another size",
             loose, points->positions.count, path, dimension == 3 ? "volume" : "area",
             dimension == 3 ? "cube" : "square");
    } else if (*share > 1 + UNEVEN) {
        warn(world->errors,
             "the points of %s are %.3g m apart, and dx is %g m, so they may move as separate "
             "grains; twice their spacing is a good dx",
             path, dx * pow(*share, 1.0 / dimension), dx);
    }
    return MPMRT_OK;
}
