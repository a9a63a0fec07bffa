/* The values of a material's parameters. The shared parameters, which every model has, are the
 * core's and those that systems add. The rest are the model's own. */
#pragma once

#include "constitutive/shared.h"
#include "world/system.h"

enum {
    CORE_PARAMS = 6,
    MAX_MATERIAL_PARAMS = CORE_PARAMS + MAX_EXTENSION_PARAMS + MAX_MODEL_PARAMS
};

enum {
    UNSET =
        PARAM_LIVE | PARAM_OPTIONAL | PARAM_CLEARABLE, /* the flags of a number that may be NaN */
    PARAM_VARIES = 1 << 8, /* a shared parameter of which a particle may have its own value */
};

/* What a model's table of parameters stores into. A number that is not set is NaN. */
typedef struct material_values {
    double density;
    vector color;
    double opacity, max_speed, grain_size, temperature;
    extension_block of_systems;
    vector own[MAX_MODEL_PARAMS]; /* a number is the first component */
} material_values;

static inline bool is_set(double value) {
    return !isnan(value);
}

static inline double value_or(double value, double fallback) {
    return is_set(value) ? value : fallback;
}

/* Copies the shared parameters, and returns how many there are. */
int list_shared_params(system_list systems, param *all);

/* A parameter that does nothing without another, or without either of two. */
typedef struct param_need {
    const char *name, *needed, *other;
} param_need;

/* Refuses values that lack what one of them needs. `needs` ends with {0}. */
mpmrt_status check_needs(param_table table, const void *values, const param_need *needs,
                         errors *errors);
