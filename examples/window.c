/* A program with its own window, renderer and Lua state. It runs a scene in the sandbox, and draws
 * the particles without their leaving the GPU.
 *   cc window.c $(pkg-config --cflags --libs mpmrt-lua glfw3 opengl)
 *   ./a.out scene.lua [FRAMES [PICTURE.ppm]] */
#define GL_GLEXT_PROTOTYPES
#undef GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <lauxlib.h>
#include <lualib.h>
#include <mpmrt_lua.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 400 };

/* The window shows 2 m by 1 m. */
static const char VERTEX_SHADER[] =
    "#version 430 core\n"
    "layout(location = 0) in vec2 position;\n"
    "void main() { gl_Position = vec4(position * vec2(1, 2) - 1, 0, 1); }\n";
static const char FRAGMENT_SHADER[] = "#version 430 core\n"
                                      "out vec4 color;\n"
                                      "void main() { color = vec4(0.1, 0.4, 0.9, 1); }\n";

static void attach(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

/* Runs once, since the runtime restores any state that it changes. Returns the vertex buffer. */
static GLuint set_up_renderer(void) {
    GLuint program = glCreateProgram();
    GLuint vertices = 0;
    GLuint layout = 0;
    attach(program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(1, &vertices);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glPointSize(5);
    glClearColor(1, 1, 1, 1);
    return vertices;
}

static void save_picture(const char *path) {
    unsigned char line[3 * WIDTH];
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return;
    }
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--) {
        glReadPixels(0, y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, line);
        fwrite(line, 1, sizeof line, file);
    }
    fclose(file);
}

/* Returns an error message, or NULL. Without a number of frames, plays until the window closes. */
static const char *play(GLFWwindow *window, lua_State *L, char **argv) {
    long frames = argv[2] ? strtol(argv[2], NULL, 10) : -1;
    GLuint vertices = set_up_renderer();
    luaL_openlibs(L);
    luaL_requiref(L, "mpmrt", luaopen_mpmrt, false);
    mpmrt_runtime *runtime = mpmrt_lua_runtime(L);
    if (mpmrt_lend_context(runtime, glfwGetProcAddress)) {
        return mpmrt_message(runtime);
    }
    if (mpmrt_lua_load_sandboxed(L, argv[1], NULL) != LUA_OK || lua_pcall(L, 0, 1, 0) != LUA_OK) {
        return luaL_optstring(L, -1, "the scene failed");
    }
    mpmrt_handle sim = mpmrt_lua_handle(L, -1); /* the stack keeps it alive */
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); frame++) {
        size_t count = 0;
        if (mpmrt_advance(runtime, sim, 1.0 / 60) ||
            mpmrt_copy_to_gl(runtime, sim, "position", vertices, &count)) {
            return mpmrt_message(runtime);
        }
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, (GLsizei)count);
        if (frame + 1 == frames && argv[3]) {
            save_picture(argv[3]);
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return NULL;
}

int main(int argc, char **argv) {
    GLFWwindow *window = NULL;
    if (argc > 1 && glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        window = glfwCreateWindow(WIDTH, HEIGHT, argv[1], NULL, NULL);
    }
    if (!window) {
        fputs("this needs a scene, and a display with OpenGL 4.3\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    lua_State *L = luaL_newstate();
    const char *problem = play(window, L, argv);
    if (problem) {
        fprintf(stderr, "%s\n", problem);
    }
    lua_close(L); /* which destroys the runtime, so the context must still be there */
    glfwTerminate();
    return problem != NULL;
}
