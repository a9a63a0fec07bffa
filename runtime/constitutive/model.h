/* A constitutive model: a piece of GLSL that declares parameters and states, and returns stress. */
#pragma once

#include "constitutive/material_hooks.h"
#include "gpu/code.h"

typedef struct model {
    const char *name, *description;
    uint32_t number;        /* its place in the runtime's list */
    char tag[24], path[32]; /* the suffix of its GLSL names, and the path that shaders include */
    code code;
    system_list systems;
    param params[MAX_MATERIAL_PARAMS]; /* the shared ones, and then its own */
    param states[MAX_MODEL_STATES];
    int shared_count, own_count, state_count;
    int own_words;                           /* the size of its own parameters on the GPU */
    const param *ceilings[MAX_MODEL_PARAMS]; /* the parameter that each may not exceed, or NULL */
    bool is_built_in;
    bool keeps_only_volume; /* its particles store a volume ratio, and no shear strain */
    bool is_liquid;         /* it defines max_expansion, and is no gas */
    bool is_gas;
    list strings;
} model;

/* If `description` is NULL, the comment that the GLSL begins with is the description. */
mpmrt_status model_create(system_list systems, errors *errors, const char *name,
                          const char *description, code_settings glsl, uint32_t number,
                          model **created);
void model_free(void *model);

static inline param_table model_table(const model *model) {
    return (param_table){"material", model->params,
                         (size_t)(model->shared_count + model->own_count)};
}

static inline param_table model_state_table(const model *model) {
    return (param_table){"", model->states, (size_t)model->state_count};
}

static inline const param *model_own_param(const model *model, int i) {
    return &model->params[model->shared_count + i];
}

static inline param_table model_shared_table(const model *model) {
    return (param_table){"material", model->params, (size_t)model->shared_count};
}

/* The values that one system adds to a material of this model. */
static inline void *values_extension(const model *model, const material_values *values,
                                     const extension *extension) {
    return extension_in(&values->of_systems, model->systems, extension);
}

static inline bool model_has_state(const model *model, const char *name) {
    return param_named(model_state_table(model), name);
}

/* The model's first direction, along which its fibres lie, or NULL. */
const param *model_direction(const model *model);

/* How many floats a parameter takes on the GPU. */
static inline int words_of(const param *param) {
    return param->type == PARAM_NUMBER ? 1 : 3;
}

/* Whether the parameter is a modulus that follows the scene unless it is given. */
static inline bool is_automatic(const param *param) {
    return (param->flags & (PARAM_OPTIONAL | PARAM_CLEARABLE)) == PARAM_OPTIONAL;
}

/* The value of a parameter, or NaN if the model lacks it or it is not set. */
double model_number(const model *model, const material_values *values, const char *name);

/* Refuses values that are each in range, but conflict with one another. */
mpmrt_status model_check(const model *model, const material_values *values, errors *errors);
