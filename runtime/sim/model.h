/* A material model: one piece of GLSL that declares its parameters and state, and gives stress. */
#pragma once

#include "base/text.h"
#include "gpu/code.h"

enum { MAX_MODEL_PARAMS = 29, SHARED_PARAMS = 2 /* density and color */, MAX_MODEL_STATES = 24 };

/* What a model's table of parameters stores into. */
typedef struct material_values {
    double density;
    vector color;
    double own[MAX_MODEL_PARAMS];
} material_values;

typedef struct model {
    const char *name, *description;
    uint32_t number;
    char tag[24], path[32]; /* the suffix of its GLSL names, and what shaders include it as */
    code code;
    param params[SHARED_PARAMS + MAX_MODEL_PARAMS];
    param states[MAX_MODEL_STATES];
    int own_count, state_count;
    bool is_built_in;
    bool keeps_only_volume;
    bool is_liquid; /* it has a max_expansion */
    list strings;
} model;

/* Without a description, it takes the comment that the GLSL begins with. */
mpmrt_status model_create(errors *errors, const char *name, const char *description,
                          code_settings glsl, uint32_t number, model **created);
void model_free(void *model);

param_table model_table(const model *model);

/* Its entries are nested under its name. */
void model_report(const model *model, report *report);

/* Writes the model's part of generated/models.glsl. */
void model_write_glsl(const model *model, text *glsl);
