/* The fields that every particle has. Each is a member of Fields in particles/fields.glsl, or is
 * worked out by the solver or the host. A field is what users see; a column is what is stored. */
#pragma once

#include "base/error.h"

typedef enum field_name {
    FIELD_ID,
    FIELD_POSITION,
    FIELD_VELOCITY,
    FIELD_AFFINE,
    FIELD_MASS,
    FIELD_MATERIAL,
    FIELD_BODY,
    FIELD_DEFORMATION,
    FIELD_VOLUME_RATIO,
    FIELD_DENSITY,
    FIELD_PRESSURE,
    FIELD_STRESS,
    FIELD_ACCELERATION,
    FIELD_DISPLACEMENT,
    FIELD_TEMPERATURE,
    FIELD_PLASTIC_STRAIN, /* these two are 0 where there is no such state */
    FIELD_DAMAGE,
    PUBLIC_FIELDS,
    FIELD_ELASTIC_ENERGY = PUBLIC_FIELDS,
    FIELD_HEAT,
    FIELD_FIRST_TEMPERATURE,
    FIELD_SHARE,
    FIELD_REST_DENSITY,
    FIELD_ROUNDED_POSITION,
    FIELD_COLUMN, /* plus the number of the column of an own field, a state or a varied parameter */
} field_name;

typedef enum field_rank { SCALAR, VECTOR, TRIPLE, MATRIX, TENSOR /* 3x3 in 2D too */ } field_rank;

enum {
    WRITABLE = 1,
    POSITIVE_ONLY = 2,
    FROM_MODEL = 4, /* it depends on the stiffness */
    IN_LEDGER = 8,  /* it changes mass or momentum */
    ON_HOST = 16,   /* the CPU computes it */
};

typedef struct field_def {
    const char *name;
    mpmrt_scalar scalar;
    field_rank rank;
    unsigned flags;
    const char *unit; /* NULL for none */
} field_def;

extern const field_def built_in_fields[FIELD_COLUMN];

/* Whether a name is taken by a built-in field, so that a model's state may not have it. */
bool field_is_built_in(const char *name);

/* An array of the field's type and width, without data. */
mpmrt_array field_def_shape(field_def field, int dimension, size_t count);
