#include "gpu/compiler.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/buffer_view.h"
#include "os/os.h"

enum { MOST_WORKERS = 12 };
static const double POLL_SECONDS = 0.001, LINGER_SECONDS = 1;

typedef enum progress { WAITING, BEGUN, DONE } progress;

/* Only the thread that moves it on from WAITING may change it, until it is DONE. */
struct compilation {
    _Atomic progress progress;
    compilation *_Atomic next;
    atomic_bool is_awaited; /* the runtime's thread can do nothing else until it is done */
    char *glsl;             /* NULL once it has been linked */
    void *binary;
    GLsizei size;
    GLenum format;
};

typedef struct worker {
    struct compiler *compiler; /* NULL while it has no thread */
    os_thread thread;
    atomic_bool has_ended;
} worker;

typedef struct compiler {
    const gpu *gpu; /* of which workers read only what never changes */
    char renderer[256];
    compilation *_Atomic first; /* the list only grows, so workers walk it without a lock */
    compilation *last;
    worker workers[1 + MOST_WORKERS]; /* the first takes only awaited jobs, so they never queue */
    int worker_count, most_workers;
    atomic_bool is_opening; /* a worker is making its context */
    atomic_bool is_unable;  /* the driver gives no context, or no binaries */
    atomic_bool lingers;    /* idle workers wait a little, since each program now goes to one */
} compiler;

static GLuint create_program(const GladGLContext *gl, const char *glsl) {
    return gl->CreateShaderProgramv(GL_COMPUTE_SHADER, 1, &glsl);
}

static bool is_linked(const GladGLContext *gl, GLuint program) {
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked;
}

static bool take(compilation *job, progress next) {
    return atomic_compare_exchange_strong(&job->progress, &(progress){WAITING}, next);
}

static int count_unfinished(const compiler *compiler) {
    int count = 0;
    for (const compilation *job = compiler->first; job; job = job->next) {
        count += job->progress != DONE;
    }
    return count;
}

static compilation *next_job(const compiler *compiler, const worker *worker) {
    compilation *job = compiler->first;
    while (job && !(job->progress == WAITING && (job->is_awaited || worker != compiler->workers))) {
        job = job->next;
    }
    return job;
}

/* ---- On the workers' threads ----------------------------------------------------------------- */

/* llvmpipe makes a program's machine code at its first dispatch, for the formats of the textures
 * that are bound. A dispatch of no groups leaves that code in Mesa's cache. The code also depends
 * on whether a texture's size is tiny or a power of two, and most are neither. */
static void dispatch_nothing(const GladGLContext *gl, GLuint program) {
    static const char ordinary[768];
    GLuint zeros = 0;
    GLuint textures[GPU_MAX_VIEWS];
    GLint uniforms = 0;
    gl->GenBuffers(1, &zeros);
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, zeros);
    gl->BufferData(GL_DISPATCH_INDIRECT_BUFFER, sizeof ordinary, ordinary, GL_STATIC_DRAW);
    gl->GenTextures(GPU_MAX_VIEWS, textures);
    gl->UseProgram(program);
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLint i = 0, unit = 0; i < uniforms && unit < GPU_MAX_VIEWS; i++) {
        char name[256];
        GLenum type = 0;
        gl->GetActiveUniform(program, (GLuint)i, sizeof name, NULL, &(GLint){0}, &type, name);
        GLenum format = buffer_view_format(name, type);
        if (format) {
            gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
            gl->BindTexture(GL_TEXTURE_BUFFER, textures[unit]);
            gl->TexBuffer(GL_TEXTURE_BUFFER, format, zeros);
            gl->Uniform1i(gl->GetUniformLocation(program, name), unit++);
        }
    }
    gl->DispatchComputeIndirect(0);
    gl->UseProgram(0);
    gl->DeleteTextures(GPU_MAX_VIEWS, textures);
    gl->DeleteBuffers(1, &zeros);
}

static void make_binary(const compiler *compiler, const GladGLContext *gl, compilation *job) {
    GLuint program = create_program(gl, job->glsl);
    GLint size = 0;
    if (is_linked(gl, program)) {
        gl->GetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &size);
    }
    job->binary = size > 0 ? malloc((size_t)size) : NULL;
    if (job->binary) {
        gl->GetProgramBinary(program, size, &job->size, &job->format, job->binary);
    }
    if (job->binary && compiler->gpu->software) {
        dispatch_nothing(gl, program);
    }
    gl->DeleteProgram(program);
}

/* Workers make their contexts in turn, and only while there is work left. So programs that are in
 * the driver's cache are done before most workers have paid for a context. */
static bool open_context(const worker *worker, headless_context *own, GladGLContext *gl) {
    compiler *compiler = worker->compiler;
    while (atomic_exchange(&compiler->is_opening, true)) {
        os_sleep(POLL_SECONDS);
    }
    bool is_needed = !compiler->is_unable && next_job(compiler, worker);
    if (is_needed && !headless_open_beside(own, &compiler->gpu->headless, compiler->renderer, gl)) {
        compiler->is_unable = true;
    }
    compiler->is_opening = false;
    return own->context;
}

static void take_jobs(const worker *worker, const GladGLContext *gl) {
    const compiler *compiler = worker->compiler;
    for (double busy_at = os_seconds();;) {
        compilation *job = next_job(compiler, worker);
        if (job && take(job, BEGUN)) {
            make_binary(compiler, gl, job);
            job->progress = DONE;
            busy_at = os_seconds();
        } else if (!job && compiler->lingers && os_seconds() < busy_at + LINGER_SECONDS) {
            os_sleep(POLL_SECONDS);
        } else if (!job) {
            return;
        }
    }
}

static void *work(void *argument) {
    worker *worker = argument;
    headless_context own = {0};
    GladGLContext gl;
    if (open_context(worker, &own, &gl)) {
        take_jobs(worker, &gl);
        headless_close(&own);
    }
    headless_end_thread();
    worker->has_ended = true;
    return NULL;
}

/* ---- On the runtime's thread ----------------------------------------------------------------- */

static int worker_limit(errors *errors) {
    const char *given = getenv("MPMRT_COMPILER_THREADS");
    char *end = NULL;
    long count = given ? strtol(given, &end, 10) : -1;
    if (count >= 0 && count <= MOST_WORKERS && end != given && !*end) {
        return (int)count;
    }
    if (given) {
        warn(errors, "MPMRT_COMPILER_THREADS must be from 0 to %d, so '%.20s' is ignored",
             MOST_WORKERS, given);
    }
    return (int)fmin(os_core_count(), MOST_WORKERS);
}

static compiler *compiler_of(gpu *gpu) {
    if (!gpu->compiler && (gpu->compiler = calloc(1, sizeof *gpu->compiler))) {
        compiler *made = gpu->compiler;
        GLint formats = 0;
        gpu->gl.GetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
        made->gpu = gpu;
        made->most_workers = worker_limit(gpu->errors);
        made->is_unable = formats == 0 || made->most_workers == 0;
        snprintf(made->renderer, sizeof made->renderer, "%s", gpu->gl.GetString(GL_RENDERER));
    }
    return gpu->compiler;
}

static void dismiss(compiler *compiler, worker *worker) {
    os_thread_join(worker->thread);
    *worker = (struct worker){0};
    compiler->worker_count--;
}

static void drop_waiting(compiler *compiler) {
    for (compilation *job = compiler->first; job; job = job->next) {
        take(job, DONE);
    }
}

static void hire(compiler *compiler, worker *worker) {
    worker->compiler = compiler;
    if (os_thread_start(&worker->thread, work, worker)) {
        compiler->worker_count++;
    } else {
        worker->compiler = NULL;
    }
}

/* Keeps a worker for each job. A worker may end just as a job is added, so waits call this too. */
static void staff(compiler *compiler) {
    int unfinished = count_unfinished(compiler);
    for (int i = 0; i <= compiler->most_workers; i++) {
        worker *each = &compiler->workers[i];
        if (each->has_ended) {
            dismiss(compiler, each);
        }
        if (!each->compiler && !compiler->is_unable && i <= unfinished &&
            next_job(compiler, each)) {
            hire(compiler, each);
        }
    }
    if (compiler->worker_count == 0) {
        drop_waiting(compiler);
    }
}

static void wait_a_moment(gpu *gpu) {
    if (gpu->while_compiling) {
        gpu->while_compiling(gpu->waiter);
    }
    os_sleep(POLL_SECONDS);
    staff(gpu->compiler);
}

static compilation *find_job(const compiler *compiler, const char *glsl) {
    compilation *job = compiler ? compiler->first : NULL;
    while (job && !(job->glsl && strcmp(job->glsl, glsl) == 0)) {
        job = job->next;
    }
    return job;
}

const compilation *compiler_request(gpu *gpu, const char *glsl) {
    compiler *compiler = compiler_of(gpu);
    compilation *job = find_job(compiler, glsl);
    if (job || !compiler) {
        return job;
    }
    job = calloc(1, sizeof *job);
    if (!job || !(job->glsl = strdup(glsl))) {
        free(job);
        return NULL;
    }
    *(compiler->last ? &compiler->last->next : &compiler->first) = job;
    compiler->last = job;
    compiler->lingers = gpu->while_compiling != NULL;
    staff(compiler);
    return job;
}

bool compilation_is_done(const compilation *job) {
    return !job || job->progress == DONE;
}

bool compiler_is_busy(gpu *gpu) {
    if (!gpu->compiler) {
        return false;
    }
    staff(gpu->compiler);
    return count_unfinished(gpu->compiler) > 0;
}

/* Returns 0 if there is no binary, or if the driver refuses it. */
static GLuint load_binary(const GladGLContext *gl, const compilation *job) {
    if (job->size == 0) {
        return 0;
    }
    GLuint program = gl->CreateProgram();
    gl->ProgramBinary(program, job->format, job->binary, job->size);
    if (is_linked(gl, program)) {
        return program;
    }
    gl->GetError(); /* a format that this context does not know is an error too */
    gl->DeleteProgram(program);
    return 0;
}

static void empty(compilation *job) {
    free(job->glsl);
    free(job->binary);
    job->glsl = job->binary = NULL;
}

/* This thread compiles what no worker has begun, unless it has a window to look after. */
GLuint compiler_link(gpu *gpu, const char *glsl) {
    if (gpu->while_compiling) {
        compiler_request(gpu, glsl);
    }
    compilation *job = find_job(gpu->compiler, glsl);
    GLuint program = 0;
    if (job) {
        if (!gpu->while_compiling) {
            take(job, DONE);
        }
        job->is_awaited = true;
        while (job->progress != DONE) {
            wait_a_moment(gpu);
        }
        program = load_binary(&gpu->gl, job);
        empty(job);
    }
    return program ? program : create_program(&gpu->gl, glsl);
}

void compiler_finish(gpu *gpu) {
    while (compiler_is_busy(gpu)) {
        wait_a_moment(gpu);
    }
}

void compiler_stop(gpu *gpu) {
    compiler *compiler = gpu->compiler;
    if (!compiler || compiler->worker_count == 0) {
        return;
    }
    drop_waiting(compiler);
    compiler->lingers = false;
    for (worker *each = compiler->workers; each <= compiler->workers + MOST_WORKERS; each++) {
        if (each->compiler) {
            dismiss(compiler, each);
        }
    }
}

void compiler_free(gpu *gpu) {
    compiler_stop(gpu);
    for (compilation *job = gpu->compiler ? gpu->compiler->first : NULL, *next; job; job = next) {
        next = job->next;
        empty(job);
        free(job);
    }
    free(gpu->compiler);
}
