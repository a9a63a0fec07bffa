/* The models of a runtime: the files in shaders/materials, and those that users define. A model
 * that has been redefined stays in the list, because materials may still have it. */
#pragma once

#include "constitutive/model.h"
#include "gpu/gpu.h"

mpmrt_status models_load(list *models, system_list systems, errors *errors);
mpmrt_status models_define(list *models, gpu *gpu, const mpmrt_entry *settings);
mpmrt_status models_find(const list *models, errors *errors, const char *name, const model **found);

/* Nests each model's entries under its name. */
void models_report(const list *models, report *report);

/* Refuses a key that `own` lacks and another model has, and names that model. */
mpmrt_status models_refuse_foreign(const list *models, errors *errors, const model *own,
                                   const char *key);
