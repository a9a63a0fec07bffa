/* The particles that one call has added. */
#pragma once

#include "constitutive/material.h"
#include "shapes/shape.h"

/* The space that a body was given. Later bodies avoid it until one of its particles moves. */
typedef struct footprint {
    const shape *shape; /* NULL unless its particles have the shape's true volume */
    int64_t steps;      /* the world's, when the body was added */
    uint32_t first_id, count;
    uint64_t hash; /* of the particles' origins */
    bool is_jittered;
} footprint;

typedef struct body {
    uint32_t id;
    size_t count;   /* when it was added */
    double spacing; /* of its lattice; 0 if it was given positions */
    footprint footprint;

    /* The world's revision and substeps just after it was added, if every particle of the world
     * then lay in its own body's footprint. Otherwise the revision is 0. */
    uint64_t pristine_revision;
    int64_t pristine_steps;
} body;

extern const object_class body_class;

void body_free(void *object);
