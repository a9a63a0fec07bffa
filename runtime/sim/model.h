/* A material model: one GLSL file that declares its parameters and gives its stress. */
#pragma once

#include "base/params.h"
#include "base/text.h"

enum { MAX_MODEL_PARAMS = 29, SHARED_PARAMS = 2 /* density and color */ };

/* What a model's table of parameters stores into. */
typedef struct material_values {
    double density;
    vector color;
    double own[MAX_MODEL_PARAMS];
} material_values;

typedef struct model {
    const char *name, *path, *description;
    char *glsl; /* without its declarations and comments, line for line */
    param params[SHARED_PARAMS + MAX_MODEL_PARAMS];
    int own_count;
    bool keeps_only_volume;
    bool is_liquid; /* it has a max_expansion */
    list strings;
} model;

/* Adds every model in shaders/materials to a list of models. */
mpmrt_status models_load(list *models, errors *errors);
mpmrt_status models_find(const list *models, errors *errors, const char *name, const model **found);
void model_free(void *model);

param_table model_table(const model *model);

/* Writes the model's part of generated/models.glsl. */
void model_write_glsl(const model *model, int number, text *glsl);
