/* Regions of space, each given by its signed distance. */
#pragma once

#include "base/registry.h"
#include "gpu/kernel.h"

typedef struct shape {
    const struct shape_kind *kind;
    bounds bounds;
    vector from, to; /* a sphere's centre is `from` */
    double radius;
} shape;

extern const object_class shape_class;

mpmrt_status shape_create(errors *errors, const char *kind, const mpmrt_entry *settings,
                          shape **created);

/* Finds the shape that a setting names, and refuses one of another dimension. */
mpmrt_status shape_find(const registry *registry, mpmrt_handle handle, int dimension,
                        const shape **found);

/* Negative inside. Its magnitude is at most the distance to the surface. */
double shape_distance(const shape *shape, vector point);

/* Writes that distance as the function float <name>(vecd x), which needs sim/shapes.glsl. Its
 * numbers are uniforms, so shapes of one kind share their shaders. */
void shape_write_glsl(const shape *shape, const char *name, text *glsl);
void shape_bind(const shape *shape, const char *name, kernel *kernel);
