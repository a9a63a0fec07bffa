/* Links the compute shader in a file on the default GPU. Prints the seconds and the megabytes that
 * this took, the file's name and the GPU's. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static int fail(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    return 1;
}

static const char *open_gpu(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    eglInitialize(display, NULL, NULL);
    eglBindAPI(EGL_OPENGL_API);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));
    return (const char *)glGetString(GL_RENDERER);
}

int main(int count, char **arguments) {
    static char text[1 << 22];
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file || fread(text, 1, sizeof text, file) == sizeof text) {
        return fail("give one readable shader of under 4 MB");
    }
    const char *gpu = open_gpu();
    if (!gpu || strstr(gpu, "llvmpipe")) {
        return fail("no GPU's driver has started");
    }
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &(const char *){text});
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        glGetProgramInfoLog(program, sizeof text, NULL, text);
        return fail(text);
    }
    /* A driver may put off most of the compiling until the first dispatch. */
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
    glFinish();
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("%.2f s, %ld MB, %s, %s\n",
           (double)used.ru_utime.tv_sec + 1e-6 * (double)used.ru_utime.tv_usec,
           used.ru_maxrss / 1024, strrchr(arguments[1], '/') + 1, gpu);
    return 0;
}
