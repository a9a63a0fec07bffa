#include "scene.h"

#include <string.h>

const int SCENE_ACTS = 15;

static mpmrt_status add_shared(scene *s, int act) {
    mpmrt_runtime *runtime = s->runtime;
    mpmrt_entry ball = {"shape", MPMRT_HANDLE(s->ball)};
    mpmrt_entry water = {"material", MPMRT_HANDLE(s->water)};
    switch (act) {
    case 0:
        return mpmrt_simulation_create(
            runtime,
            MPMRT_ENTRIES({"domain.min", MPMRT_VECTOR(0, 0)}, {"domain.max", MPMRT_VECTOR(1, 1)},
                          {"dx", MPMRT_NUMBER(0.125)}, {"solver", MPMRT_TEXT(s->solver)}),
            &s->sim);
    case 1:
        return mpmrt_shape_create(
            runtime, "box",
            MPMRT_ENTRIES({"min", MPMRT_VECTOR(0, 0)}, {"max", MPMRT_VECTOR(0.25, 0.25)}), &s->box);
    case 2:
        return mpmrt_shape_create(
            runtime, "sphere",
            MPMRT_ENTRIES({"center", MPMRT_VECTOR(0.7, 0.7)}, {"radius", MPMRT_NUMBER(0.13)}),
            &s->ball);
    case 3:
        return mpmrt_material_create(runtime, s->sim,
                                     MPMRT_ENTRIES({"preset", MPMRT_TEXT("water")}), &s->water);
    case 4:
        return mpmrt_body_create(runtime, s->sim,
                                 MPMRT_ENTRIES({"shape", MPMRT_HANDLE(s->box)}, water), &s->made);
    case 5:
        return mpmrt_force_create(runtime, s->sim,
                                  MPMRT_ENTRIES({"kind", MPMRT_TEXT("wind")}, ball), &s->made);
    case 6:
        return mpmrt_collider_create(runtime, s->sim,
                                     MPMRT_ENTRIES(ball, {"density", MPMRT_NUMBER(500)}), &s->made);
    case 7:
        return mpmrt_emitter_create(
            runtime, s->sim,
            MPMRT_ENTRIES({"shape", MPMRT_HANDLE(s->box)}, water, {"velocity", MPMRT_VECTOR(1, 0)}),
            &s->made);
    default:
        return mpmrt_sink_create(runtime, s->sim, MPMRT_ENTRIES(ball), &s->made);
    }
}

static mpmrt_status add_mpm_only(scene *s, int act) {
    mpmrt_runtime *runtime = s->runtime;
    mpmrt_entry ball = {"shape", MPMRT_HANDLE(s->ball)};
    switch (act) {
    case 0:
        return mpmrt_material_create(runtime, s->sim,
                                     MPMRT_ENTRIES({"preset", MPMRT_TEXT("jelly")}), &s->jelly);
    case 1:
        return mpmrt_body_create(
            runtime, s->sim,
            MPMRT_ENTRIES({"positions", MPMRT_ARRAY(MPMRT_DOUBLE, 2, 1, (double[]){0.8, 0.1})},
                          {"material", MPMRT_HANDLE(s->jelly)}),
            &s->made);
    case 2:
        return mpmrt_heater_create(runtime, s->sim, MPMRT_ENTRIES(ball, {"power", MPMRT_NUMBER(1)}),
                                   &s->made);
    case 3:
        return mpmrt_magnet_create(
            runtime, s->sim, MPMRT_ENTRIES(ball, {"magnetisation", MPMRT_VECTOR(0, 1)}), &s->made);
    case 4:
        return mpmrt_air_create(runtime, s->sim, NULL, &s->made);
    default:
        return mpmrt_rope_create(
            runtime, s->sim,
            MPMRT_ENTRIES({"from", MPMRT_VECTOR(0.1, 0.9)}, {"to", MPMRT_VECTOR(0.4, 0.9)}),
            &s->made);
    }
}

mpmrt_status scene_act(scene *scene, int act) {
    enum { SHARED = 9 };
    return act < SHARED                        ? add_shared(scene, act)
           : strcmp(scene->solver, "mpm") == 0 ? add_mpm_only(scene, act - SHARED)
                                               : MPMRT_OK;
}

scene scene_build(mpmrt_runtime *runtime, const char *solver) {
    scene scene = {runtime, solver};
    for (int act = 0; act < SCENE_ACTS; act++) {
        if (scene_act(&scene, act)) {
            fprintf(stderr, "act %d: %s\n", act, mpmrt_message(runtime));
            exit(1);
        }
    }
    return scene;
}
