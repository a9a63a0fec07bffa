/* The values of a material's parameters. The shared parameters, which every model has, are the
 * core's and those that systems add. The rest are the model's own. */
#pragma once

#include "constitutive/shared.h"
#include "world/system.h"

enum { CORE_PARAMS = 6 };
enum { MAX_MATERIAL_PARAMS = CORE_PARAMS + MAX_EXTENSION_PARAMS + MAX_MODEL_PARAMS };

/* Flags of a material's parameters. */
enum {
    UNSET = PARAM_LIVE | PARAM_OPTIONAL | PARAM_CLEARABLE, /* a number that may be NaN */
    PARAM_VARIES = 1 << 8, /* a shared parameter of which a particle may have its own value */
};

/* The struct that a model's table of parameters stores into. A number that is not set is NaN. */
typedef struct material_values {
    double density;
    vector color;
    double opacity, max_speed, grain_size, temperature;
    extension_block of_systems;
    vector own[MAX_MODEL_PARAMS]; /* a scalar takes the first component */
} material_values;

static inline bool is_set(double value) {
    return !isnan(value);
}

static inline double value_or(double value, double fallback) {
    return is_set(value) ? value : fallback;
}

/* The first component of a parameter, in the struct that its table stores into. */
static inline double *param_value(const void *values, const param *param) {
    return (double *)((const char *)values + param->offset);
}

/* Copies the descriptions of the shared parameters to `all`, and returns how many there are. */
int list_shared_params(system_list systems, param *all);

/* The parameter `name` has no effect unless `needed` or `other`, which may be NULL, is set too. */
typedef struct param_need {
    const char *name, *needed, *other;
} param_need;

/* Refuses a parameter that is set without the one that it needs. `needs` ends with {0}. */
mpmrt_status check_needs(param_table table, const void *values, const param_need *needs,
                         errors *errors);
