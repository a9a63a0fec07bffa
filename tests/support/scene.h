/* What the tests in C share: a check, and a small scene with a part of every kind. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "mpmrt.h"

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);                        \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

/* The scene is a simulation, and then these, each of which makes or does one thing. */
extern const int SCENE_ACTS;

typedef struct scene {
    mpmrt_runtime *runtime;
    const char *solver;
    mpmrt_handle sim, box, ball, water, jelly, made;
} scene;

mpmrt_status scene_act(scene *scene, int act);

/* Every act, in order. */
scene scene_build(mpmrt_runtime *runtime, const char *solver);
