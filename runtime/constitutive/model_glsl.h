/* A model's part of generated/models.glsl. */
#pragma once

#include "constitutive/model.h"
#include "world/layout.h"

/* `layout` has the columns of the parameters that vary. */
void model_write_glsl(const model *model, const layout *layout, text *glsl);

/* Defines EACH_VARIED_PARAM(X), with the type and name of each model's parameter that varies. */
void varied_write_glsl(const model *any, const layout *layout, text *glsl);
