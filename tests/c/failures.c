/* failures SOLVER FOLDER HOST GPU: fails every HOSTth allocation on the host in turn, and then
 * every GPUth on the GPU. Each must be an error after which the same act succeeds, and the scene
 * can be saved. The scene ends on the same bits, unless the failure was in a step. */
#include <string.h>

#include "../support/context.h"
#include "../support/scene.h"

typedef enum place { NOWHERE, ON_HOST, ON_GPU } place;

static place failing;
static long countdown; /* how many more allocations succeed in the failing place */
static int act_now, failed_act, wrong;
static bool has_failed;

static bool fails(place place) {
    bool is_due = failing == place && countdown-- == 0;
    has_failed |= is_due;
    failed_act = is_due ? act_now : failed_act;
    return is_due;
}

/* The linker sends the library's calls here. */
#define WRAP(name, parameters, ...)                                                                \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return fails(ON_HOST) ? NULL : __real_##name(__VA_ARGS__);                                 \
    }
// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(malloc, (size_t size), size)
WRAP(calloc, (size_t count, size_t size), count, size)
WRAP(realloc, (void *block, size_t size), block, size)
WRAP(strdup, (const char *text), text)
// NOLINTEND(bugprone-reserved-identifier)

static GLenum pending;

static void buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    if (fails(ON_GPU)) {
        pending = GL_OUT_OF_MEMORY;
    } else {
        ((PFNGLBUFFERDATAPROC)eglGetProcAddress("glBufferData"))(target, size, data, usage);
    }
}

static GLenum get_error(void) {
    GLenum error = pending ? pending : ((PFNGLGETERRORPROC)eglGetProcAddress("glGetError"))();
    pending = GL_NO_ERROR;
    return error;
}

static void (*load(const char *name))(void) {
    return strcmp(name, "glBufferData") == 0 ? (void (*)(void))buffer_data
           : strcmp(name, "glGetError") == 0 ? (void (*)(void))get_error
                                             : eglGetProcAddress(name);
}

static char checkpoint[4096], picture[4096], table[4096];
enum { USES = 11 };

static mpmrt_status use(scene *s, int act) {
    mpmrt_runtime *runtime = s->runtime;
    const mpmrt_entry *results = NULL;
    mpmrt_array rows = {0};
    mpmrt_status status = MPMRT_OK;
    switch (act) {
    case 0:
        return mpmrt_approach(runtime, s->sim, 0.004, INT64_MAX);
    case 1:
        return mpmrt_save(runtime, s->sim, checkpoint, NULL);
    case 2:
        return mpmrt_restore(runtime, s->sim, MPMRT_TEXT(checkpoint));
    case 3:
        return mpmrt_snapshot_create(runtime, s->sim, &s->made);
    case 4:
        return mpmrt_restore(runtime, s->sim, MPMRT_HANDLE(s->made));
    case 5:
        status = mpmrt_read(runtime, s->sim, "pressure", &rows);
        mpmrt_array_free(status ? NULL : &rows);
        return status;
    case 6:
        return mpmrt_ledger(runtime, s->sim, &results);
    case 7:
        return mpmrt_export(runtime, s->sim, table, NULL);
    case 8:
        return mpmrt_render(
            runtime, s->sim, picture,
            MPMRT_ENTRIES({"width", MPMRT_INTEGER(16)}, {"height", MPMRT_INTEGER(16)}));
    case 9:
        return mpmrt_body_create(
            runtime, s->sim,
            MPMRT_ENTRIES({"positions", MPMRT_ARRAY(MPMRT_DOUBLE, 2, 1, (double[]){0.5, 0.4})},
                          {"material", MPMRT_HANDLE(s->water)}, {"masses", MPMRT_VECTOR(1)}),
            &s->made);
    default:
        return mpmrt_approach(runtime, s->sim, 0.012, INT64_MAX);
    }
}

static mpmrt_status act_on(scene *scene, int act) {
    return act < SCENE_ACTS ? scene_act(scene, act) : use(scene, act - SCENE_ACTS);
}

/* Returns whether the scene made enough allocations to reach the failing one. */
static bool run(scene scene, place where, long allocation, char hash[MPMRT_HASH_SIZE]) {
    has_failed = false;
    countdown = allocation;
    for (int act = 0; act < SCENE_ACTS + USES; act++) {
        failing = where;
        act_now = act;
        mpmrt_status status = act_on(&scene, act);
        failing = NOWHERE;
        if (status && (status != MPMRT_ERROR_MEMORY || act_on(&scene, act))) {
            fprintf(stderr, "allocation %ld, act %d: %s\n", allocation, act,
                    mpmrt_message(scene.runtime));
            wrong++;
            break;
        }
    }
    EXPECT(!mpmrt_save(scene.runtime, scene.sim, checkpoint, NULL));
    EXPECT(!mpmrt_hash(scene.runtime, scene.sim, hash));
    EXPECT(!mpmrt_release(scene.runtime, scene.sim));
    return has_failed;
}

int main(int argc, char **argv) {
    EXPECT(argc == 5);
    char expected[MPMRT_HASH_SIZE];
    char hash[MPMRT_HASH_SIZE];
    snprintf(checkpoint, sizeof checkpoint, "%s/saved.mpm", argv[2]);
    snprintf(picture, sizeof picture, "%s/picture.png", argv[2]);
    snprintf(table, sizeof table, "%s/table.vtu", argv[2]);
    use_new_context(EGL_NO_CONTEXT);
    scene scene = {mpmrt_runtime_create(), argv[1]};
    EXPECT(!mpmrt_lend_context(scene.runtime, load));
    run(scene, NOWHERE, 0, expected);
    for (place where = ON_HOST; where <= ON_GPU; where++) {
        long stride = strtol(argv[2 + where], NULL, 10);
        long tried = 0;
        for (; run(scene, where, tried * stride, hash); tried++) {
            bool was_stepping = failed_act == SCENE_ACTS || failed_act == SCENE_ACTS + USES - 1;
            if (!was_stepping && strcmp(hash, expected) != 0) {
                fprintf(stderr, "allocation %ld, act %d: the result differs\n", tried * stride,
                        failed_act);
                wrong++;
            }
        }
        printf("%ld failures %s\n", tried, where == ON_HOST ? "on the host" : "on the GPU");
    }
    mpmrt_runtime_destroy(scene.runtime);
    return wrong > 0;
}
