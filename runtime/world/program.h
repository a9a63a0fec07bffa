/* Compiles shaders for a scene: its dimension, its columns, its models and its forces. */
#pragma once

#include "gpu/kernel.h"

typedef struct world world;

typedef struct program {
    text defines, layout, models, forces, regions;
    embedded_file *files; /* NULL until they are generated */
    list kernels;

    /* What those files allow for, of the materials in use. */
    list used_models;
    const struct material *only;
    bool changes, softens, floats;
} program;

/* Call it when the layout, the materials in use or the forces have changed. */
void program_reset(program *program);

/* Resets it unless its shaders allow for this material too. */
void program_admit(program *program, const struct material *material);

/* Gives the shader at `path`, compiled for the scene with `defines` too, and with the world's
 * buffers and uniforms set. */
mpmrt_status world_kernel(world *world, const char *path, const char *defines, kernel **kernel);

/* The same for a shader that includes files of the caller's. */
mpmrt_status world_kernel_with(world *world, const char *path, const embedded_file *files,
                               kernel **kernel);
