/* The GLSL that is generated for a scene, and the kernels that have been compiled with it. Each
 * system writes its share, so a feature that is off is not in the shaders at all. */
#pragma once

#include "base/dynarray.h"
#include "gpu/kernel.h"

/* The generated files. Shaders include each as generated/<its name in lower case>.glsl. */
typedef enum generated {
    GENERATED_DEFINES, /* comes before every shader */
    GENERATED_LAYOUT,
    GENERATED_REGIONS,
    GENERATED_MODELS,
    GENERATED_FORCES,
    GENERATED_CHANNELS,
    GENERATED_SCATTERS,
    GENERATED_NODE_KERNELS,
    GENERATED_PARTICLE_KERNELS,

    /* Kinds of physics add to these. The shader named beside each says what it may define. */
    GENERATED_MATERIAL_ROW, /* constitutive/model.glsl */
    GENERATED_PARAMS,       /* constitutive/model.glsl */
    GENERATED_STRESS,       /* constitutive/material.glsl */
    GENERATED_TEMPERATURE,  /* particles/temperature.glsl */
    GENERATED_SMOKE,        /* view/smoke.comp */
    GENERATED_FILES
} generated;

typedef struct program {
    text glsl[GENERATED_FILES];
    dynarray files; /* embedded_files: users' code, and then the generated ones */
    bool is_generated;
    list kernels;

    /* The materials that the generated GLSL allows for. */
    list used_models;
    const struct material *only_material;
} program;

/* Drops the GLSL and the kernels, after a change of the layout, materials in use or forces. */
void program_reset(program *program);

/* Lets the generated GLSL include a user's code. */
void program_add_file(program *program, embedded_file file);

/* Ends the writing of the generated GLSL. Resets the program if memory ran out. */
mpmrt_status program_finish(program *program, errors *errors);

/* Compiles a shader with the generated GLSL. */
mpmrt_status program_compile(const program *program, gpu *gpu, shader shader, kernel **kernel);

/* These remember each built-in shader and set of defines, since assembling a source takes longer
 * than a small substep. The first compiles it, the second tells whether it has been compiled, and
 * the third starts to compile it and tells whether the wait for it is over. */
mpmrt_status program_find(program *program, gpu *gpu, const char *path, const char *defines,
                          kernel **kernel);
bool program_has(program *program, gpu *gpu, const char *path, const char *defines);
bool program_request(program *program, gpu *gpu, const char *path, const char *defines);
