/* The magnetostatic field: the uniform field, the magnets' and the magnetised material's. The
 * material's potential is solved for on a box of cells around it. */
#pragma once

#include "numerics/poisson.h"
#include "physics/magnetism/field_shared.h"
#include "physics/magnetism/magnet.h"

#define FIELD_TOLERANCE 1e-4
enum { FIELD_ITERATIONS = 60 };

enum { FIELD_TOTALS, CHARGE_LIST, MAGNET_LIST, FIELD_SUMS, FIELD_CELLS, POTENTIAL, STRENGTHS };
enum { LINE_LATTICE = STRENGTHS + 1, LINE_SEEDS, LINE_GLYPHS, FIELD_BUFFERS }; /* for pictures */

/* In cells from the domain's near corner. */
typedef struct cell_box {
    double first[3], size[3];
} cell_box;

typedef struct magnetic_field {
    world *world;
    buffer buffers[FIELD_BUFFERS];
    poisson poisson;
    double ahead;     /* the seconds by which particles and magnets are extrapolated */
    double strongest; /* source, in A/m, which is the shaders' unit of fields */
    size_t charge_count;
    bool has_box, is_committing, has_converged;
    cell_box box;
    cell_box kept; /* of POTENTIAL, which alone lasts from one solve to the next; it may be empty */
} magnetic_field;

typedef struct wrench {
    vector force, torque; /* the torque is about the pivot */
} wrench;

void field_init(magnetic_field *field, world *world);
void field_free(magnetic_field *field);
void field_request_kernels(const magnetic_field *field);
mpmrt_status field_kernel(magnetic_field *field, const char *path, kernel **found);

/* These build a dynarray of vec4s, and move it into a buffer. The second frees the dynarray. */
void vec4s_add(dynarray *items, vector xyz, double w);
mpmrt_status vec4s_upload(dynarray *items, buffer *buffer);

/* Finds the magnetic particles' bounds, speed and acceleration. It waits for the GPU. */
mpmrt_status field_measure(magnetic_field *field, field_totals *totals);

/* Solves for the field `ahead` seconds from now, when particles have moved by under a cell, and
 * gives each its force. `totals` are those of field_measure, and take the greatest new
 * acceleration. There must be a source. */
mpmrt_status field_commit(magnetic_field *field, double ahead, field_totals *totals);

/* Solves for the present field, and changes no state. There must be a source. */
mpmrt_status field_solve(magnetic_field *field);

/* Sums the magnets' loads, which field_commit does too. It needs a solved field. */
mpmrt_status field_sum_loads(magnetic_field *field);

/* Those last summed. It waits for the GPU. */
void field_read_loads(const magnetic_field *field, wrench loads[MAX_MAGNETS]);

mpmrt_status field_serialize(magnetic_field *field, codec *codec);

/* Replaces each of `count` vec4s, in metres from the domain's near corner, by H there. */
mpmrt_status field_probe(magnetic_field *field, const buffer *points, size_t count);
