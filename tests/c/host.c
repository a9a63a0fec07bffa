/* A host with no Lua. It prints each check that fails. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "mpmrt.h"

static int failures;

static void check(bool holds, const char *what, int line) {
    if (!holds) {
        printf("line %d: %s\n", line, what);
        failures++;
    }
}
#define CHECK(condition) check(condition, #condition, __LINE__)

static void count_warning(void *user, const char *warning) {
    *(int *)user += strstr(warning, "skipped") != NULL;
}

static mpmrt_status add_ball(mpmrt_runtime *runtime, mpmrt_handle sim) {
    mpmrt_handle ball;
    mpmrt_handle jelly;
    mpmrt_handle body;
    CHECK(!mpmrt_shape_create(
        runtime, "sphere",
        MPMRT_ENTRIES({"center", MPMRT_VECTOR(0.5, 0.75)}, {"radius", MPMRT_NUMBER(0.1)}), &ball));
    CHECK(!mpmrt_material_create(runtime, sim, MPMRT_ENTRIES({"preset", MPMRT_TEXT("jelly")}),
                                 &jelly));
    CHECK(mpmrt_step(runtime, ball, 1) == MPMRT_ERROR_HANDLE);
    return mpmrt_body_create(
        runtime, sim,
        MPMRT_ENTRIES({"shape", MPMRT_HANDLE(ball)}, {"material", MPMRT_HANDLE(jelly)}), &body);
}

static mpmrt_handle make_scene(mpmrt_runtime *runtime) {
    mpmrt_handle sim = {0};
    CHECK(!mpmrt_simulation_create(
        runtime,
        MPMRT_ENTRIES({"domain.min", MPMRT_VECTOR(0, 0)}, {"domain.max", MPMRT_VECTOR(1, 1)}),
        &sim));
    CHECK(!add_ball(runtime, sim));
    return sim;
}

static void check_fall(mpmrt_runtime *runtime, mpmrt_handle sim) {
    mpmrt_array velocities = {0};
    CHECK(!mpmrt_advance(runtime, sim, 0.1));
    CHECK(!mpmrt_read(runtime, sim, "velocity", &velocities));
    CHECK(velocities.count > 0 && fabs(((float *)velocities.data)[1] + 0.981) < 1e-3);
    mpmrt_array_free(&velocities);
}

static void check_collider(mpmrt_runtime *runtime) {
    mpmrt_handle sim = make_scene(runtime);
    mpmrt_handle ball;
    mpmrt_handle piston;
    const mpmrt_entry *position = NULL;
    CHECK(!mpmrt_shape_create(
        runtime, "sphere",
        MPMRT_ENTRIES({"center", MPMRT_VECTOR(0.25, 0.25)}, {"radius", MPMRT_NUMBER(0.1)}), &ball));
    CHECK(!mpmrt_collider_create(runtime, sim,
                                 MPMRT_ENTRIES({"shape", MPMRT_HANDLE(ball)},
                                               {"density", MPMRT_NUMBER(500)},
                                               {"lock", MPMRT_TEXT("y rz")}),
                                 &piston));
    CHECK(!mpmrt_collider_move_to(
        runtime, piston,
        MPMRT_ENTRIES({"position", MPMRT_VECTOR(0.3, 0.25)}, {"over", MPMRT_NUMBER(0.02)})));
    CHECK(!mpmrt_advance(runtime, sim, 0.02));
    CHECK(!mpmrt_get(runtime, piston, "position", &position));
    const double *at = position ? position->value.array.data : (double[2]){0};
    CHECK(fabs(at[0] - 0.3) < 1e-6 && fabs(at[1] - 0.25) < 1e-6);
    CHECK(!mpmrt_remove(runtime, piston));
    CHECK(mpmrt_collider_move_to(runtime, piston, NULL) == MPMRT_ERROR_HANDLE);
}

static void check_specimen(mpmrt_runtime *runtime) {
    mpmrt_handle bar;
    mpmrt_array history = {0};
    CHECK(!mpmrt_specimen_create(
        runtime,
        MPMRT_ENTRIES({"model", MPMRT_TEXT("metal")}, {"yield_stress", MPMRT_NUMBER(1000)}), &bar));
    CHECK(!mpmrt_specimen_drive(runtime, bar, MPMRT_ENTRIES({"strain.xy", MPMRT_NUMBER(0.1)}),
                                &history));
    enum { DEVIATOR = 14 };
    const double *rows = history.data;
    CHECK(history.count == 101 && fabs(rows[100 * history.width + DEVIATOR] - 1000) < 1);
    mpmrt_array_free(&history);
}

static void check_misuse(mpmrt_runtime *runtime, mpmrt_handle sim) {
    const mpmrt_entry *time = NULL;
    CHECK(mpmrt_read(runtime, sim, NULL, &(mpmrt_array){0}) == MPMRT_ERROR_ARGUMENT);
    CHECK(mpmrt_read(runtime, sim, "id", NULL) == MPMRT_ERROR_ARGUMENT);
    CHECK(mpmrt_material_create(runtime, sim, NULL, &(mpmrt_handle){0}) == MPMRT_ERROR_ARGUMENT);
    CHECK(mpmrt_step(NULL, sim, 1) == MPMRT_ERROR_ARGUMENT);
    CHECK(mpmrt_step(runtime, (mpmrt_handle){99999, 1}, 1) == MPMRT_ERROR_HANDLE);
    mpmrt_interrupt(runtime);
    CHECK(mpmrt_advance(runtime, sim, 100) == MPMRT_INTERRUPTED);
    CHECK(!mpmrt_get(runtime, sim, "time", &time) && time->value.number == 0.1);
    mpmrt_interrupt(runtime);
    mpmrt_clear_interrupt(runtime);
    mpmrt_clear_interrupt(NULL);
    CHECK(!mpmrt_step(runtime, sim, 1));
    CHECK(!mpmrt_view_check(runtime, MPMRT_ENTRIES({"zoom", MPMRT_NUMBER(2)})));
    CHECK(mpmrt_view_check(runtime, MPMRT_ENTRIES({"zoom", MPMRT_NUMBER(0)})) ==
          MPMRT_ERROR_ARGUMENT);
    CHECK(!mpmrt_release(runtime, sim));
    make_scene(runtime); /* takes the slot that was freed */
    CHECK(mpmrt_step(runtime, sim, 1) == MPMRT_ERROR_HANDLE);
    CHECK(strstr(mpmrt_message(runtime), "closed"));
}

int main(void) {
    int warnings = 0;
    mpmrt_runtime *first = mpmrt_runtime_create();
    mpmrt_runtime *second = mpmrt_runtime_create();
    mpmrt_set_log(first, count_warning, &warnings);
    mpmrt_handle in_first = make_scene(first);
    mpmrt_handle in_second = make_scene(second);
    CHECK(!add_ball(first, in_first) && warnings == 1);
    check_fall(second, in_second);
    check_collider(second);
    check_specimen(second);
    mpmrt_runtime_destroy(second);
    check_fall(first, in_first);
    check_misuse(first, in_first);
    mpmrt_runtime_destroy(first);
    return failures != 0;
}
