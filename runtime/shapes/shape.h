/* Regions of space, each given by its signed distance. A shape is a tree that never changes, whose
 * leaves have absorbed every transform. */
#pragma once

#include "base/params.h"
#include "base/registry.h"
#include "gpu/gpu.h"
#include "io/path_sandbox.h"
#include "shapes/frame.h"

typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CYLINDER,
    SHAPE_CAPSULE,
    SHAPE_TORUS,
    SHAPE_PLANE,
    SHAPE_POLYGON,
    SHAPE_MESH,
    SHAPE_POINTS,
    SHAPE_SDF,
    SHAPE_UNION,
    SHAPE_DIFFERENCE,
    SHAPE_INTERSECTION,
    SHAPE_SHELL,
} shape_kind;

/* What a leaf shares with its transformed copies. It begins the struct of each kind. */
typedef struct shape_data {
    int users;
    void (*free)(struct shape_data *data);
} shape_data;

/* The settings of a primitive, which are its fields. */
typedef struct shape_settings {
    bounds box;
    vector from, to;
    double radius, tube;
} shape_settings;

typedef struct shape {
    shape_kind kind;
    int users, leaves;
    bounds bounds; /* may be infinite */
    bool is_open;  /* some of it is a surface with no inside */
    double trust;  /* no surface is nearer than this share of the distance */

    frame frame;
    double size[3]; /* of a primitive or points, in its frame; of a shell, half its thickness */
    shape_data *data;
    const struct shape *parts[2];

    param_table table; /* empty once the settings no longer describe it */
    shape_settings settings;
} shape;

extern const object_class shape_class;

/* What making a shape needs. `gpu` may be NULL unless shape_needs_gpu. */
typedef struct workshop {
    errors *errors;
    const registry *registry;
    gpu *gpu;
    const path_sandbox *path_sandbox;
} workshop;

bool shape_needs_gpu(const char *kind);

mpmrt_status shape_create(workshop workshop, const char *kind, const mpmrt_entry *settings,
                          shape **created);

/* Allocates a copy of `draft` that shares its data and parts, and works out its bounds. */
mpmrt_status shape_finish(const shape *draft, errors *errors, shape **created);

const shape *shape_keep(const shape *shape);
void shape_release(const shape *shape);
void shape_data_release(shape_data *data);

/* Finds the shape that a setting names, and refuses one of another dimension. */
mpmrt_status shape_find(const registry *registry, mpmrt_handle handle, int dimension,
                        const shape **found);

static inline int shape_dimension(const shape *shape) {
    return shape->frame.origin.size;
}

static inline bool shape_is_leaf(const shape *shape) {
    return !shape->parts[0];
}

/* The middle of its bounds or, if they are infinite, a plane's point. */
vector shape_middle(const shape *shape);
