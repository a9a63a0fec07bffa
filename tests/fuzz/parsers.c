/* libFuzzer's target: the parser that PARSER names. tools/fuzz runs it. */
#include <lauxlib.h>
#include <lualib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "../support/scene.h"
#include "api/runtime.h"
#include "bind/library.h"
#include "constitutive/model.h"
#include "gpu/source.h"
#include "mpmrt_lua.h"

typedef struct parser {
    const char *name, *extension;
    void (*parse)(char *bytes, size_t size);
} parser;

static const parser *chosen;
static mpmrt_runtime *runtime;
static char path[64];

static void store(const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void make_shape(const char *kind, const mpmrt_entry *settings) {
    mpmrt_handle shape;
    if (!mpmrt_shape_create(runtime, kind, settings, &shape)) {
        mpmrt_release(runtime, shape);
    }
}

static void parse_mesh(char *bytes, size_t size) {
    store(bytes, size);
    make_shape("mesh", MPMRT_ENTRIES({"file", MPMRT_TEXT(path)}));
}

static void parse_points(char *bytes, size_t size) {
    store(bytes, size);
    make_shape("points", MPMRT_ENTRIES({"file", MPMRT_TEXT(path)}, {"radius", MPMRT_NUMBER(1)}));
}

static void parse_heights(char *bytes, size_t size) {
    store(bytes, size);
    make_shape("heightfield",
               MPMRT_ENTRIES({"heights", MPMRT_TEXT(path)}, {"min", MPMRT_VECTOR(0, 0, 0)},
                             {"max", MPMRT_VECTOR(9, 9, 9)}));
}

static scene restored;

/* Corrects the header's size and checksum, or every mutated file would be refused at once. */
static void parse_checkpoint(char *bytes, size_t size) {
    uint64_t header[4];
    const mpmrt_entry *info = NULL;
    if (size >= sizeof header) {
        memcpy(header, bytes, sizeof header);
        header[2] = size - sizeof header;
        header[3] = XXH3_64bits_withSeed(bytes + sizeof header, header[2], header[1]);
        memcpy(bytes, header, sizeof header);
    }
    store(bytes, size);
    mpmrt_checkpoint_info(runtime, path, &info);
    mpmrt_restore(runtime, restored.sim, MPMRT_TEXT(path));
}

/* Covers all that the runtime does to GLSL before compiling it, and to the compiler's log after. */
static void parse_glsl(char *bytes, size_t size) {
    (void)size;
    errors errors = {0};
    model *model = NULL;
    source source;
    if (!model_create(all_systems, &errors, "fuzzed", NULL,
                      (code_settings){MPMRT_TEXT(bytes), .line = 1}, 1, &model)) {
        model_free(model);
    }
    const embedded_file files[] = {{"fuzzed", bytes, "fuzzed.glsl", 1}, {0}};
    if (!source_assemble(&source, &errors, (shader){"fuzzed", .files = {files}}, true)) {
        source_explain(&source, &errors, bytes);
    }
    source_free(&source);
}

/* Calls `decode` in the Lua module that has the parser's name. */
static void parse_in_lua(char *bytes, size_t size) {
    static lua_State *L;
    if (!L) {
        L = luaL_newstate();
        luaL_openlibs(L);
        push_own_module(L, lua_pushfstring(L, "mpmrt.%s", chosen->name));
    }
    lua_getfield(L, 2, "decode");
    lua_pushlstring(L, bytes, size);
    EXPECT(lua_pcall(L, 1, 0, 0) == LUA_OK);
}

static void remove_file(void) {
    unlink(path);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    static const parser parsers[] = {
        {"obj", "obj", parse_mesh},     {"stl", "stl", parse_mesh},
        {"ply", "ply", parse_mesh},     {"columns", "csv", parse_points},
        {"esri", "asc", parse_heights}, {"checkpoint", "mpm", parse_checkpoint},
        {"glsl", "glsl", parse_glsl},   {"csv", "", parse_in_lua},
        {"plain", "", parse_in_lua},    {"gltf", "gltf", parse_mesh},
        {"vtu", "vtu", parse_points},   {"npz", "npz", parse_points},
        {"xyz", "xyz", parse_points}};
    (void)argc;
    (void)argv;
    const char *name = getenv("PARSER");
    for (size_t i = 0; name && i < COUNT_OF(parsers); i++) {
        chosen = strcmp(name, parsers[i].name) == 0 ? &parsers[i] : chosen;
    }
    EXPECT(chosen);
    snprintf(path, sizeof path, "/dev/shm/mpmrt-fuzz-%d.%s", getpid(), chosen->extension);
    atexit(remove_file);
    runtime = mpmrt_runtime_create();
    mpmrt_configure(runtime, MPMRT_ENTRIES({"headless", MPMRT_BOOLEAN(true)}));
    if (chosen->parse == parse_checkpoint) {
        char seed[4096];
        const char *corpus = getenv("CORPUS");
        snprintf(seed, sizeof seed, "%s/seed", corpus ? corpus : ".");
        restored = scene_build(runtime, "mpm");
        EXPECT(!mpmrt_step(runtime, restored.sim, 2));
        EXPECT(!corpus || !mpmrt_save(runtime, restored.sim, seed, NULL));
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *bytes = calloc(size + 1, 1);
    EXPECT(bytes);
    memcpy(bytes, data, size);
    chosen->parse(bytes, size);
    free(bytes);
    return 0;
}
