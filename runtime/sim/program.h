/* Compiles shaders for a scene: its dimension, its columns, its models and its forces. */
#pragma once

#include "gpu/kernel.h"

typedef struct world world;

typedef struct program {
    text defines, layout, models, forces, regions;
    embedded_file *files; /* NULL until they are generated */
    list kernels;
} program;

/* Call it when the layout, the materials in use or the forces have changed. */
void program_reset(program *program);

/* Gives the shader at `path`, compiled for the scene with `defines` too, and with the world's
 * buffers and uniforms set. */
mpmrt_status world_kernel(world *world, const char *path, const char *defines, kernel **kernel);

/* The same for a shader that includes files of the caller's. */
mpmrt_status world_kernel_with(world *world, const char *path, const embedded_file *files,
                               kernel **kernel);
