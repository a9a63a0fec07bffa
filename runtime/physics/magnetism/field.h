/* The magnetostatic field: the uniform field, the magnets' and the magnetised material's. The
 * material's potential is solved for on a box of cells around it. */
#pragma once

#include "numerics/poisson.h"
#include "physics/magnetism/field_shared.h"
#include "physics/magnetism/magnet.h"

#define FIELD_TOLERANCE 1e-4
enum { FIELD_ITERATIONS = 60 };

enum { FIELD_TOTALS, CHARGE_LIST, MAGNET_LIST, FIELD_SUMS, FIELD_CELLS, STRENGTHS };
enum { LINE_LATTICE = STRENGTHS + 1, LINE_SEEDS, LINE_GLYPHS, FIELD_BUFFERS }; /* for pictures */

typedef struct magnetic_field {
    world *world;
    buffer buffers[FIELD_BUFFERS];
    poisson poisson;
    double ahead;     /* the seconds by which particles and magnets are extrapolated */
    double strongest; /* source, in A/m, which is the shaders' unit of fields */
    size_t charge_count;
    bool has_box;
    double first[3], size[3]; /* of the box, in cells from the domain's near corner */
    poisson_outcome outcome;
} magnetic_field;

typedef struct wrench {
    vector force, torque; /* the torque is about the pivot */
} wrench;

void field_init(magnetic_field *field, world *world);
void field_free(magnetic_field *field);
mpmrt_status field_kernel(magnetic_field *field, const char *path, kernel **found);

/* These build a dynarray of vec4s, and move it into a buffer. The second frees the dynarray. */
void vec4s_add(dynarray *items, vector xyz, double w);
mpmrt_status vec4s_upload(dynarray *items, buffer *buffer);

/* Finds the magnetic particles' bounds, speed and acceleration. It waits for the GPU. */
mpmrt_status field_measure(magnetic_field *field, double ahead, field_totals *totals);

/* Changes no particle. There must be a source. The functions below need a solved field. */
mpmrt_status field_solve(magnetic_field *field, double ahead);

/* Gives each particle its force. Finds their greatest acceleration, and the magnets' loads. */
mpmrt_status field_commit(magnetic_field *field, double *acceleration, wrench loads[MAX_MAGNETS]);

/* Finds the magnets' loads alone. */
mpmrt_status field_reactions(magnetic_field *field, wrench loads[MAX_MAGNETS]);

/* Replaces each of `count` vec4s, in metres from the domain's near corner, by H there. */
mpmrt_status field_probe(magnetic_field *field, const buffer *points, size_t count);
