/* The magnetostatic field: the uniform one, the magnets', and that of the magnetised material,
 * whose potential is solved for on a box of cells around it. */
#pragma once

#include "numerics/poisson.h"
#include "physics/magnetism/magnet.h"

/* Each is named after its block in the shaders. */
enum { FIELD_GAUGES, CHARGE_LIST, MAGNET_LIST, FIELD_SUMS, FIELD_PLANES, STRENGTHS, FIELD_BUFFERS };

/* As in physics/magnetism/box.glsl. */
typedef struct field_gauges {
    uint64_t moment[3], net_force[3], gross_force;
    uint32_t lowest[3], highest[3]; /* of the particles' cells; the first as complements */
    float speed, acceleration;      /* the most of a magnetic particle */
    float change;                   /* the most of a susceptibility, as a share */
} field_gauges;

typedef struct magnetic_field {
    world *world;
    buffer buffers[FIELD_BUFFERS];
    poisson poisson;
    double ahead;     /* the seconds by which all is taken to have moved on */
    double strongest; /* source, in A/m, in which the shaders measure fields */
    size_t charge_count;
    bool has_box;
    double first[3], size[3]; /* of the box, in cells from the domain's near corner */
    poisson_outcome outcome;
} magnetic_field;

void field_init(magnetic_field *field, world *world);
void field_free(magnetic_field *field);

mpmrt_status field_kernel(magnetic_field *field, const char *path, kernel **found);

/* Finds where the magnetic particles are, and how they move. It waits for the GPU. */
mpmrt_status field_survey(magnetic_field *field, double ahead, field_gauges *gauges);

/* Changes no particle. There must be a source. */
mpmrt_status field_solve(magnetic_field *field, double ahead);

typedef struct wrench {
    vector force, torque; /* the second about the pivot */
} wrench;

/* After a solve: leaves each particle its force, and gives the greatest acceleration and the
 * reactions. */
mpmrt_status field_commit(magnetic_field *field, double *acceleration,
                          wrench wrenches[MAX_MAGNETS]);

/* Instead, after a solve: what acts on each of the world's magnets. */
mpmrt_status field_reactions(magnetic_field *field, wrench wrenches[MAX_MAGNETS]);

/* After a solve: H at each of `count` vec4s, in metres from the domain's near corner, in place. */
mpmrt_status field_probe(magnetic_field *field, const buffer *points, size_t count);

#define MU_0 1.25663706e-6
#define FIELD_TOLERANCE 1e-4
enum { FIELD_ITERATIONS = 60 };
