/* Regions of space, each given by its signed distance. A shape is an immutable, reference-counted
 * tree, whose leaves have absorbed every transform. shapes/kinds.h makes them. */
#pragma once

#include "base/params.h"
#include "base/registry.h"
#include "base/scratch.h"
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

/* What a leaf shares with its transformed copies. Each kind's own struct begins with it. */
typedef struct shape_data {
    int users;
    void (*destroy)(void *data);
} shape_data;

/* The settings of a primitive, which it reports as its fields. */
typedef struct shape_settings {
    bounds box;
    vector from, to;
    double radius, tube;
} shape_settings;

typedef struct shape {
    shape_kind kind;
    int users, leaves;
    bounds bounds; /* may be infinite */
    bool is_open;  /* part of it is a surface with no inside */
    double trust;  /* no surface is nearer than this times the distance; 0 for a user's SDF */

    frame frame;
    double size[3]; /* a primitive's or a ball's, in the frame; half a shell's thickness */
    /* A leaf's support function and signed distance, in its frame. The distance is NULL for a leaf
     * that the GPU evaluates. */
    double (*support)(const struct shape *leaf, vector direction);
    double (*distance)(const struct shape *leaf, vector point);
    shape_data *data;
    bool lacks_casing; /* a terrain that needs no floor or walls: see operations.c */
    const struct shape *parts[2];

    param_table table; /* empty once a transform has made the settings stale */
    shape_settings settings;
} shape;

extern const object_class shape_class;

/* What a constructor is given. `gpu` may be NULL unless shape_needs_gpu says otherwise. */
typedef struct shape_args {
    errors *errors;
    const registry *registry;
    gpu *gpu;
    const path_sandbox *path_sandbox;
    const char *name; /* shape_create sets this and the rest */
    shape_kind kind;
    const mpmrt_entry *entries;
} shape_args;

typedef mpmrt_status shape_constructor(shape_args args, shape **created);

/* A required point, and the pair `min` and `max` for a struct's member of type bounds. */
#define POINT_PARAM(key, offset, meaning)                                                          \
    { key, PARAM_VECTOR, offset, 0, ANY, "m", meaning, PARAM_REQUIRED }
#define CORNER_PARAMS(type, box)                                                                   \
    POINT_PARAM("min", offsetof(type, box) + offsetof(bounds, min), "the low corner"),             \
        POINT_PARAM("max", offsetof(type, box) + offsetof(bounds, max), "the high corner")

/* Gives a draft `size` zeroed bytes of data. shape_drop_data lets go of them, finished or not. */
mpmrt_status shape_add_data(shape *draft, size_t size, void (*destroy)(void *data), errors *errors);
void shape_drop_data(shape *draft);

/* Allocates a copy of `draft` that shares its data and parts, and works out its bounds. */
mpmrt_status shape_finish(const shape *draft, errors *errors, shape **created);

const shape *shape_keep(const shape *shape);
void shape_release(const shape *shape);

/* Finds the shape that a setting names, and refuses one of another dimension. */
mpmrt_status shape_find(const registry *registry, mpmrt_handle handle, int dimension,
                        const shape **found);

static inline int shape_dimension(const shape *shape) {
    return shape->frame.origin.size;
}

static inline bool shape_is_leaf(const shape *shape) {
    return !shape->parts[0];
}

/* The middle of the shape's bounds or, if they are infinite, a plane's point. */
vector shape_middle(const shape *shape);
