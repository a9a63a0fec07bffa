/* A host that lends its context gets it back as it left it. */
#define GL_GLEXT_PROTOTYPES
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "../support/context.h"
#include "../support/scene.h"

enum { UNITS = 16, OFFSET = 256 };

typedef struct state {
    GLint plain[6], textures[UNITS];
    GLint64 blocks[UNITS][3];
} state;

static state read_state(void) {
    const GLenum plain[] = {GL_CURRENT_PROGRAM,
                            GL_ACTIVE_TEXTURE,
                            GL_COPY_READ_BUFFER_BINDING,
                            GL_COPY_WRITE_BUFFER_BINDING,
                            GL_SHADER_STORAGE_BUFFER_BINDING,
                            GL_QUERY_BUFFER_BINDING};
    state found = {0};
    for (int i = 0; i < 6; i++) {
        glGetIntegerv(plain[i], &found.plain[i]);
    }
    for (GLuint i = 0; i < UNITS; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glGetIntegerv(GL_TEXTURE_BINDING_BUFFER, &found.textures[i]);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &found.blocks[i][0]);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &found.blocks[i][1]);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &found.blocks[i][2]);
    }
    glActiveTexture((GLenum)found.plain[1]);
    EXPECT(glGetError() == GL_NO_ERROR);
    return found;
}

static GLuint bind_new(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, 1024, NULL, GL_STATIC_DRAW);
    return buffer;
}

static state clutter(void) {
    const char *source = "#version 430\nlayout(local_size_x = 1) in; void main() {}";
    GLuint textures[UNITS];
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
    glGenTextures(UNITS, textures);
    for (GLuint i = 0; i < UNITS; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_BUFFER, textures[i]);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, bind_new(GL_COPY_READ_BUFFER), OFFSET,
                          4 + 4 * i);
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, bind_new(GL_COPY_WRITE_BUFFER));
    bind_new(GL_SHADER_STORAGE_BUFFER);
    bind_new(GL_QUERY_BUFFER);
    return read_state();
}

static void expect_state(const state *expected) {
    state found = read_state();
    EXPECT(memcmp(&found, expected, sizeof found) == 0);
}

static void expect_positions(scene scene, GLuint buffer) {
    mpmrt_array rows;
    size_t count = 0;
    EXPECT(!mpmrt_copy_to_gl(scene.runtime, scene.sim, "position", buffer, &count));
    EXPECT(!mpmrt_read(scene.runtime, scene.sim, "position", &rows) && count == rows.count);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const float *drawn = glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
    for (size_t i = 0; i < 2 * count; i++) {
        EXPECT(fabs(drawn[i] - ((const double *)rows.data)[i]) < 1e-6);
    }
    EXPECT(mpmrt_copy_to_gl(scene.runtime, scene.sim, "position", buffer, &count));
    EXPECT(strstr(mpmrt_message(scene.runtime), "is mapped"));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    EXPECT(mpmrt_copy_to_gl(scene.runtime, scene.sim, "position", 1 << 30, &count));
    mpmrt_array_free(&rows);
}

static void *step_elsewhere(void *given) {
    const scene *scene = given;
    EXPECT(mpmrt_step(scene->runtime, scene->sim, 1) == MPMRT_ERROR_ARGUMENT);
    EXPECT(strstr(mpmrt_message(scene->runtime), "belongs to the thread"));
    return NULL;
}

/* Calls must fail while another context is current, even one that is lent to a second runtime and
 * so has objects of the same names. */
static void expect_refusal_in_another(scene scene, EGLContext partner) {
    EGLContext lent = eglGetCurrentContext();
    use_new_context(partner);
    EXPECT(mpmrt_step(scene.runtime, scene.sim, 1) == MPMRT_ERROR_NO_OPENGL);
    mpmrt_runtime *second = mpmrt_runtime_create();
    EXPECT(!mpmrt_lend_context(second, eglGetProcAddress));
    EXPECT(mpmrt_step(scene.runtime, scene.sim, 1) == MPMRT_ERROR_NO_OPENGL);
    EXPECT(glGetError() == GL_NO_ERROR);
    mpmrt_runtime_destroy(second);
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, lent);
}

static scene run(mpmrt_runtime *runtime, char hash[MPMRT_HASH_SIZE]) {
    scene scene = scene_build(runtime, "mpm");
    EXPECT(!mpmrt_compile(runtime, scene.sim, NULL));
    EXPECT(!mpmrt_step(runtime, scene.sim, 3) && !mpmrt_hash(runtime, scene.sim, hash));
    return scene;
}

static void get_least_integer(GLenum name, GLint *value) {
    glGetIntegerv(name, value);
    *value = name == GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS ? 8 : *value;
}

/* Gives the functions of a driver that has only the storage blocks that OpenGL 4.3 guarantees. */
static void (*load_least(const char *name))(void) {
    return strcmp(name, "glGetIntegerv") == 0 ? (void (*)(void))get_least_integer
                                              : eglGetProcAddress(name);
}

static void expect_refusal_of_least_driver(void) {
    mpmrt_runtime *runtime = mpmrt_runtime_create();
    EXPECT(mpmrt_lend_context(runtime, load_least) == MPMRT_ERROR_NO_OPENGL);
    EXPECT(strstr(mpmrt_message(runtime), "use 8 storage blocks, and mpmrt needs 16"));
    mpmrt_runtime_destroy(runtime);
}

int main(void) {
    char own_hash[MPMRT_HASH_SIZE];
    char lent_hash[MPMRT_HASH_SIZE];
    mpmrt_runtime *runtime = mpmrt_runtime_create();
    EXPECT(!mpmrt_configure(runtime, MPMRT_ENTRIES({"local_rank", MPMRT_INTEGER(5)})));
    EXPECT(mpmrt_lend_context(runtime, eglGetProcAddress) == MPMRT_ERROR_NO_OPENGL);
    run(runtime, own_hash);
    mpmrt_runtime_destroy(runtime);

    use_new_context(EGL_NO_CONTEXT);
    state before = clutter();
    expect_refusal_of_least_driver();
    runtime = mpmrt_runtime_create();
    EXPECT(!mpmrt_lend_context(runtime, eglGetProcAddress));
    scene scene = run(runtime, lent_hash);
    EXPECT(strcmp(own_hash, lent_hash) == 0);
    expect_state(&before);

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    expect_positions(scene, buffer);
    expect_state(&before);

    pthread_t other;
    EXPECT(!pthread_create(&other, NULL, step_elsewhere, &scene) && !pthread_join(other, NULL));
    expect_refusal_in_another(scene, EGL_NO_CONTEXT);
    expect_refusal_in_another(scene, eglGetCurrentContext());
    EXPECT(!mpmrt_step(runtime, scene.sim, 1));

    mpmrt_runtime_destroy(runtime);
    expect_state(&before);
    for (GLuint name = buffer + 1; name < buffer + 1000; name++) {
        EXPECT(!glIsBuffer(name));
    }
    return 0;
}
