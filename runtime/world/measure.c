#include "world/measure.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "shapes/mesh.h"
#include "shapes/moments.h"
#include "shapes/silhouette.h"
#include "shapes/surface_points.h"
#include "world/world.h"

enum { THIN_CELLS = 3, THINNESS_PROBES = 4000 };

mpmrt_status measure_solid(world *world, const shape *shape, solid *measured) {
    *measured = (solid){INFINITY, shape_middle(shape)};
    if (!bounds_are_finite(shape->bounds)) {
        return MPMRT_OK;
    }
    moments found = {.centroid = measured->centroid};
    if (!shape->is_open || !shape_is_leaf(shape)) {
        TRY(moments_of((sampler){world->gpu, shape, .as_solid = !shape->is_open}, &found));
    }
    *measured = (solid){found.volume, found.centroid};
    memcpy(measured->spread, found.spread, sizeof found.spread);
    double trace = found.spread[0][0] + found.spread[1][1] + found.spread[2][2];
    int first = world->settings.dimension == 2 ? 2 : 0;
    for (int i = first; i < 3; i++) {
        for (int j = first; j < 3; j++) {
            measured->inertia[i][j] = (i == j ? trace : 0) - found.spread[i][j];
        }
    }
    return MPMRT_OK;
}

/* A cell, or more if the box's own surface would then have over `most` points. */
static double spacing_for(const world *world, bounds box, double most) {
    const double *size = bounds_size(box).at;
    double spacing =
        box.min.size == 2
            ? 2 * (size[0] + size[1]) / most
            : sqrt(2 * (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) / most);
    return fmax(spacing, world->settings.dx);
}

// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
static bool has_thin_shell(const shape *shape, double depth) {
    if (shape->kind == SHAPE_UNION) {
        return has_thin_shell(shape->parts[0], depth) || has_thin_shell(shape->parts[1], depth);
    }
    return shape->kind == SHAPE_SHELL && 2 * shape->size[0] < depth;
}

static mpmrt_status probe_thinness(world *world, const shape *shape, bounds within, double probes,
                                   bounds room, bool *is_thin) {
    sampler sampler = {world->gpu, shape};
    SCOPED(dynarray_free) dynarray skin = DYNARRAY_OF(surface_point);
    TRY(bounds_are_empty(within)
            ? MPMRT_OK
            : surface_points_find(sampler, within, spacing_for(world, within, probes), &skin));
    return surface_is_thin(sampler, &skin, THIN_CELLS * world->settings.dx, room, is_thin);
}

mpmrt_status measure_thinness(world *world, const shape *shape, thinness *found) {
    const settings *settings = &world->settings;
    double depth = THIN_CELLS * settings->dx;
    bool is_thin = shape->is_open || has_thin_shell(shape, depth);
    *found = is_thin ? THIN : NOT_THIN;
    if (is_thin || shape->kind == SHAPE_PLANE) {
        return MPMRT_OK;
    }
    bounds near = bounds_overlap(shape->bounds, bounds_grown(settings->domain, depth));
    bounds whole = bounds_are_finite(shape->bounds) ? shape->bounds : near;
    bounds everywhere = bounds_grown(settings->domain, INFINITY);
    TRY(probe_thinness(world, shape, whole, THINNESS_PROBES, everywhere, &is_thin));
    *found = is_thin ? THIN : NOT_THIN;
    if (is_thin && !is_periodic(settings)) { /* with more probes, since a miss now costs accuracy */
        TRY(probe_thinness(world, shape, near, 4 * THINNESS_PROBES, settings->domain, &is_thin));
        *found = is_thin ? THIN : THIN_IF_MOVED;
    }
    return MPMRT_OK;
}

mpmrt_status measure_surface(world *world, const shape *shape, size_t most, mpmrt_array *points) {
    double spacing = spacing_for(world, shape->bounds, 3 * (double)most);
    double longest = vector_largest(bounds_size(shape->bounds));
    dynarray skin = DYNARRAY_OF(surface_point);
    sampler sampler = {world->gpu, shape};
    mpmrt_status status = surface_points_find(sampler, shape->bounds, spacing, &skin);
    while (!status && skin.count > most && spacing < longest) {
        spacing *=
            1.05 * pow((double)skin.count / (double)most, 1.0 / (shape_dimension(shape) - 1));
        skin.count = 0;
        status = surface_points_find(sampler, shape->bounds, spacing, &skin);
    }
    skin.count = skin.count < most ? skin.count : most; /* a box's corners may still be too many */
    status =
        status ? status : array_from_vectors(&skin, shape_dimension(shape), world->errors, points);
    dynarray_free(&skin);
    return status;
}

mpmrt_status measure_shadow(world *world, const shape *shape, vector direction, double spacing,
                            double *area, mpmrt_array *points) {
    shadow shadow = {{world->gpu, shape},
                     bounds_overlap(shape->bounds, world->settings.domain),
                     direction,
                     spacing};
    dynarray hits = DYNARRAY_OF(vector);
    mpmrt_status status = MPMRT_OK;
    *area = 0;
    if (!bounds_are_empty(shadow.within)) {
        status = silhouette_area(shadow, area);
        status = status ? status : silhouette_points(shadow, &hits);
    }
    status =
        status ? status : array_from_vectors(&hits, shape_dimension(shape), world->errors, points);
    dynarray_free(&hits);
    return status;
}

/* ---- Checks ---------------------------------------------------------------------------------- */

/* How many times as long as the domain a mesh may be. */
static const double DWARFING = 10;

typedef struct phrase {
    char chars[96];
} phrase;

static phrase size_of(bounds box) {
    vector size = bounds_size(box);
    phrase made;
    snprintf(made.chars, sizeof made.chars, size.size == 3 ? "%.4g x %.4g x %.4g" : "%.4g x %.4g",
             size.at[0], size.at[1], size.at[2]);
    return made;
}

// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
mpmrt_status shape_check_size(const world *world, const shape *shape) {
    bounds domain = world->settings.domain;
    if (!shape || vector_largest(bounds_size(shape->bounds)) <=
                      DWARFING * vector_largest(bounds_size(domain))) {
        return MPMRT_OK;
    }
    if (shape->kind == SHAPE_POINTS || (shape->kind == SHAPE_MESH && !leaf_is_terrain(shape))) {
        return REFUSE(world->errors,
                      "the %s is %s m, and dwarfs the domain of %s m. If it is in millimetres, use "
                      ":scale(0.001) or :fit(box); if only a part is wanted, multiply it by a box",
                      shape->kind == SHAPE_MESH ? "mesh" : "point cloud",
                      size_of(shape->bounds).chars, size_of(domain).chars);
    }
    TRY(shape_check_size(world, shape->parts[0]));
    return shape_check_size(world, shape->parts[1]);
}

mpmrt_status shape_check_volume(const world *world, const shape *shape) {
    if (shape->kind != SHAPE_MESH || mesh_of(shape)->encloses) {
        return MPMRT_OK;
    }
    return REFUSE(world->errors,
                  "the mesh, %s m across, is a sheet with no inside: give it a thickness, as with "
                  ":shell(%g)",
                  size_of(shape->bounds).chars, world->settings.dx);
}

mpmrt_status shape_refuse_empty(const world *world, const shape *shape, double spacing) {
    return REFUSE(
        world->errors,
        "the shape holds no particle: it is %s m across, and within the domain is thinner "
        "than their spacing of %g m; use a smaller dx, or %s",
        size_of(shape->bounds).chars, spacing,
        shape->is_open ? "give its open surface a thickness with :shell"
                       : "enlarge it with :scale or :fit");
}
