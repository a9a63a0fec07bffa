/* A material model: one piece of GLSL that declares its parameters and state, and gives stress. */
#pragma once

#include "constitutive/material_hooks.h"
#include "gpu/code.h"

enum { MAX_MODEL_STATES = 24 };

typedef struct model {
    const char *name, *description;
    uint32_t number;
    char tag[24], path[32]; /* the suffix of its GLSL names, and what shaders include it as */
    code code;
    system_list systems;
    param params[MAX_MATERIAL_PARAMS]; /* the shared ones, and then its own */
    param states[MAX_MODEL_STATES];
    int shared_count, own_count, state_count;
    int own_words;                           /* what the parameters take on the GPU */
    const param *ceilings[MAX_MODEL_PARAMS]; /* the parameter that each may not exceed, or NULL */
    bool is_built_in;
    bool keeps_only_volume;
    bool is_liquid; /* it has a max_expansion */
    bool is_gas;
    list strings;
} model;

/* Without a description, it takes the comment that the GLSL begins with. */
mpmrt_status model_create(system_list systems, errors *errors, const char *name,
                          const char *description, code_settings glsl, uint32_t number,
                          model **created);
void model_free(void *model);

param_table model_table(const model *model);

/* Its entries are nested under its name. */
void model_report(const model *model, report *report);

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

bool model_has_state(const model *model, const char *name);

/* The model's first direction, along which its fibres lie, or NULL. */
const param *model_direction(const model *model);

/* Of a parameter, on the GPU. */
static inline int words_of(const param *param) {
    return param->type == PARAM_NUMBER ? 1 : 3;
}

/* Whether the parameter is a modulus that follows the scene unless it is given. */
static inline bool is_automatic(const param *param) {
    return (param->flags & (PARAM_OPTIONAL | PARAM_CLEARABLE)) == PARAM_OPTIONAL;
}

/* NaN if the model lacks the parameter, or it is not set. */
double model_number(const model *model, const material_values *values, const char *name);

/* Refuses values that are each in range, and do not go together. */
mpmrt_status model_check(const model *model, const material_values *values, errors *errors);
