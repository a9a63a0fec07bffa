/* A dam break with no Lua and no window. It is C, and C++ too.
 *   cc headless.c $(pkg-config --cflags --libs mpmrt) */
#include <mpmrt.h>
#include <stdio.h>

static void print_warning(void *user, const char *warning) {
    (void)user;
    fprintf(stderr, "warning: %s\n", warning);
}

/* Each call returns MPMRT_OK, which is 0, or the status of its failure. */
static bool build(mpmrt_runtime *runtime, mpmrt_handle *sim) {
    mpmrt_handle water;
    mpmrt_handle column;
    mpmrt_handle body;
    return !mpmrt_configure(runtime, MPMRT_ENTRIES({"headless", MPMRT_BOOLEAN(true)})) &&
           !mpmrt_simulation_create(runtime,
                                    MPMRT_ENTRIES({"domain.min", MPMRT_VECTOR(0, 0)},
                                                  {"domain.max", MPMRT_VECTOR(2, 1)},
                                                  {"dx", MPMRT_NUMBER(0.05)}),
                                    sim) &&
           !mpmrt_material_create(runtime, *sim, MPMRT_ENTRIES({"preset", MPMRT_TEXT("water")}),
                                  &water) &&
           !mpmrt_shape_create(
               runtime, "box",
               MPMRT_ENTRIES({"min", MPMRT_VECTOR(0, 0)}, {"max", MPMRT_VECTOR(0.4, 0.8)}),
               &column) &&
           !mpmrt_body_create(
               runtime, *sim,
               MPMRT_ENTRIES({"shape", MPMRT_HANDLE(column)}, {"material", MPMRT_HANDLE(water)}),
               &body);
}

static bool print_front(mpmrt_runtime *runtime, mpmrt_handle sim, double time) {
    mpmrt_array positions;
    if (mpmrt_read(runtime, sim, "position", &positions)) {
        return false;
    }
    const double *xy = (const double *)positions.data;
    double front = 0;
    for (size_t i = 0; i < positions.count; i++) {
        front = xy[2 * i] > front ? xy[2 * i] : front;
    }
    printf("at %.1f s the front of %zu particles is at %.3f m\n", time, positions.count, front);
    mpmrt_array_free(&positions);
    return true;
}

int main(void) {
    mpmrt_runtime *runtime = mpmrt_runtime_create();
    mpmrt_handle sim;
    mpmrt_set_log(runtime, print_warning, NULL);
    bool succeeded = build(runtime, &sim);
    for (int tenth = 1; succeeded && tenth <= 3; tenth++) {
        succeeded = !mpmrt_advance(runtime, sim, 0.1) && print_front(runtime, sim, 0.1 * tenth);
    }
    if (!succeeded) {
        fprintf(stderr, "%s\n", mpmrt_message(runtime));
    }
    mpmrt_runtime_destroy(runtime);
    return !succeeded;
}
