#include "world/shape.h"

#include <stdio.h>

#include "shapes/mesh.h"
#include "world/world.h"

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
    if (shape->kind == SHAPE_POINTS || (shape->kind == SHAPE_MESH && !mesh_of(shape)->is_terrain)) {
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
