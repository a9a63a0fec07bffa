/* Generates the GLSL that joins models to the shaders: generated/models.glsl. */
#pragma once

#include "constitutive/material.h"

/* Writes the models of the materials in use, and the members that systems add to their rows. */
mpmrt_status materials_write_glsl(system_state *system, program *program);

/* Compiles a shader that has this model alone, and no particles. */
mpmrt_status model_kernel(gpu *gpu, const model *model, const char *path, int dimension,
                          kernel **kernel);
