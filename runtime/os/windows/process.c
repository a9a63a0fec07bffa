/* Processes on Windows. A child's id is its handle. */
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"
#include "os/windows/win32.h"

/* ---- Starting -------------------------------------------------------------------------------- */

/* Quotes an argument so that a program's C library reads it back unchanged. Backslashes are doubled
 * only before a quote. */
static void add_argument(text *line, const char *argument) {
    text_add(line, line->length > 0 ? " \"" : "\"");
    while (*argument) {
        int slashes = (int)strspn(argument, "\\");
        char next = argument[slashes];
        int doubled = next == '"' || next == '\0' ? slashes : 0;
        text_add(line, "%.*s%.*s%s%.1s", slashes, argument, doubled, argument,
                 next == '"' ? "\\" : "", argument + slashes);
        argument += slashes + (next != '\0');
    }
    text_add(line, "\"");
}

/* The caller frees it. */
static wchar_t *command_line_of(const char *const *argv) {
    text line = {0};
    for (; *argv; argv++) {
        add_argument(&line, *argv);
    }
    wchar_t *wide = line.failed ? NULL : calloc(line.length + 1, sizeof *wide);
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, line.chars, -1, wide, (int)line.length + 1);
    }
    text_free(&line);
    return wide;
}

/* Each variable ends with a zero, and so does the list. The caller frees it. */
static wchar_t *with_environment(const char *const *added) {
    wchar_t *own = GetEnvironmentStringsW();
    size_t own_size = 0;
    size_t size = 0;
    while (own[own_size]) {
        own_size += wcslen(own + own_size) + 1;
    }
    for (const char *const *each = added; *each; each++) {
        size += strlen(*each) + 1;
    }
    wchar_t *all = calloc(size + own_size + 2, sizeof *all);
    wchar_t *end = all;
    for (; all && *added; added++) {
        end += wcslen(wcscpy(end, widened(*added).at)) + 1;
    }
    if (all) {
        wmemcpy(end, own, own_size);
    }
    FreeEnvironmentStringsW(own);
    return all;
}

static HANDLE inheritable(HANDLE handle) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

/* The child is suspended until it has joined the job, so that it cannot outlive this process. */
static int64_t start(const wchar_t *program, const os_command *command, HANDLE input, DWORD flags) {
    static HANDLE job;
    if (!job) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        job = CreateJobObjectW(NULL, NULL);
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    }
    wchar_t *line = command_line_of(command->argv);
    wchar_t *environment = with_environment(command->environment);
    STARTUPINFOW streams = {sizeof streams, .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inheritable(input),
                            .hStdOutput = inheritable(handle_of(command->output)),
                            .hStdError = inheritable(handle_of(command->messages))};
    PROCESS_INFORMATION child = {0};
    errno = ENOMEM;
    bool has_started =
        line && environment &&
        succeeded(CreateProcessW(program, line, NULL, NULL, TRUE,
                                 flags | CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT, environment,
                                 widened(command->folder).at, &streams, &child));
    if (has_started) {
        AssignProcessToJobObject(job, child.hProcess);
        ResumeThread(child.hThread);
        CloseHandle(child.hThread);
    }
    CloseHandle(streams.hStdInput);
    CloseHandle(streams.hStdOutput);
    CloseHandle(streams.hStdError);
    free(line);
    free(environment);
    return has_started ? (intptr_t)child.hProcess : -1;
}

/* Left to itself, Windows would also take a program of that name from the working folder. */
int64_t os_start(const os_command *command) {
    const wchar_t *folders = _wgetenv(L"PATH");
    wide_text program;
    if (!SearchPathW(folders ? folders : L";", widened(command->argv[0]).at, L".exe", OS_PATH_SIZE,
                     program.at, NULL)) {
        errno = ENOENT;
        return -1;
    }
    FILE *nothing = os_open("NUL", OS_READ);
    int64_t child = nothing ? start(program.at, command, handle_of(nothing), CREATE_NO_WINDOW) : -1;
    if (nothing) {
        fclose(nothing);
    }
    return child;
}

bool os_wait_for_child(int64_t child, os_wait_mode mode, os_child_state *state) {
    const DWORD KILLED = 0xc0000000; /* the codes of exceptions follow it */
    HANDLE process = (HANDLE)(intptr_t)child;
    DWORD status = 0;
    if (mode == OS_KILL) {
        TerminateProcess(process, KILLED);
    }
    DWORD waited = WaitForSingleObject(process, mode == OS_POLL ? 0 : INFINITE);
    *state = (os_child_state){waited == WAIT_OBJECT_0};
    if (state->has_ended) {
        GetExitCodeProcess(process, &status);
        CloseHandle(process);
        state->exit_status = (int)status;
        state->signal_name = status == KILLED  ? "Killed"
                             : status > KILLED ? "Unhandled exception"
                                               : NULL;
    }
    return succeeded(waited != WAIT_FAILED);
}

/* ---- The program ----------------------------------------------------------------------------- */

/* Static, since the C library's handlers take no argument. */
static struct {
    void (*on_interrupt)(int signal_number);
    void (*on_exit)(int status, void *unused);
    UINT code_page; /* the console's, before this program began */
} program;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(program.code_page);
}

void os_begin_program(void) {
    FILE *const streams[] = {stdin, stdout, stderr};
    for (int i = 0; i < 3; i++) {
        DWORD mode = 0;
        _setmode(_fileno(streams[i]), _O_BINARY);
        if (streams[i] != stdin && GetConsoleMode(handle_of(streams[i]), &mode)) {
            SetConsoleMode(handle_of(streams[i]), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    setvbuf(stderr, NULL, _IONBF, 0); /* msvcrt buffers it when it is a file or a pipe */
    program.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

bool os_program_path(char path[OS_PATH_SIZE]) {
    wide_text own;
    return succeeded(GetModuleFileNameW(NULL, own.at, OS_PATH_SIZE)) && narrow_path(own.at, path);
}

/* The C library forgets a handler each time that it calls it. */
static void handle_interrupt(int number) {
    signal(number, handle_interrupt);
    program.on_interrupt(number);
}

void os_on_interrupt(void (*handler)(int signal_number)) {
    program.on_interrupt = handler;
    signal(SIGINT, handle_interrupt);
}

static void handle_exit(void) {
    program.on_exit(EXIT_SUCCESS, NULL);
}

void os_on_exit(void (*handler)(int status, void *unused)) {
    program.on_exit = handler;
    atexit(handle_exit);
}

int64_t os_start_self(const char *const *argv, FILE *output) {
    char path[OS_PATH_SIZE];
    const os_command command = {argv, (const char *[]){NULL}, ".", output ? output : stdout,
                                stderr};
    fflush(NULL);
    return os_program_path(path) ? start(wide_path(path).at, &command, handle_of(stdin), 0) : -1;
}
