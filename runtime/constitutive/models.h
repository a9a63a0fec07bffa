/* The models of a runtime: the files in shaders/materials, and those that users add. One that has
 * been defined again stays in the list, for the materials that have it. */
#pragma once

#include "constitutive/model.h"
#include "gpu/gpu.h"
#include "gpu/kernel.h"

mpmrt_status models_load(list *models, system_list systems, errors *errors);
mpmrt_status models_define(list *models, gpu *gpu, const mpmrt_entry *settings);
mpmrt_status models_find(const list *models, errors *errors, const char *name, const model **found);
void models_report(const list *models, report *report);

/* Refuses a key that `own` lacks and another model has. Any other passes. */
mpmrt_status models_refuse_foreign(const list *models, errors *errors, const model *own,
                                   const char *key);

/* Compiles a shader that has this model alone, and no particles. */
mpmrt_status model_kernel(gpu *gpu, const model *model, const char *path, int dimension,
                          kernel **kernel);
