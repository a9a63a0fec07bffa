/* Compiles shaders for a scene: its dimension, its columns and its models. */
#pragma once

#include "gpu/kernel.h"

typedef struct world world;

typedef struct program {
    text defines, layout, models;
    embedded_file *files; /* NULL until they are generated */
    list kernels;
} program;

/* Call it when the layout or the materials in use have changed. */
void program_reset(program *program);

/* Gives the shader at `path`, compiled for the scene with `defines` too, and with the world's
 * buffers and uniforms set. */
mpmrt_status world_kernel(world *world, const char *path, const char *defines, kernel **kernel);
