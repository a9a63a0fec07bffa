/* Text, time and threads on Windows. */
#include <locale.h>
#include <math.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>

#include "os/windows/win32.h"

const char os_name[] = "windows";

/* ---- Text ------------------------------------------------------------------------------------ */

bool os_equal_ignoring_case(const char *a, const char *b) {
    return _stricmp(a, b) == 0;
}

/* The C library has one locale for all threads. The first to need "C" sets it, and the last puts
 * the host's back. */
static struct {
    SRWLOCK lock;
    int users;
    char hosts[512]; /* empty if it is "C" too */
} locale = {SRWLOCK_INIT};

void *os_use_c_locale(void) {
    AcquireSRWLockExclusive(&locale.lock);
    if (locale.users++ == 0) {
        const char *name = setlocale(LC_ALL, NULL);
        snprintf(locale.hosts, sizeof locale.hosts, "%s", strcmp(name, "C") == 0 ? "" : name);
        if (locale.hosts[0]) {
            setlocale(LC_ALL, "C");
        }
    }
    ReleaseSRWLockExclusive(&locale.lock);
    return NULL;
}

void os_restore_locale(void *previous) {
    (void)previous;
    AcquireSRWLockExclusive(&locale.lock);
    if (--locale.users == 0 && locale.hosts[0]) {
        setlocale(LC_ALL, locale.hosts);
    }
    ReleaseSRWLockExclusive(&locale.lock);
}

/* ---- The machine ----------------------------------------------------------------------------- */

double os_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

void os_sleep(double seconds) {
    Sleep((DWORD)ceil(1e3 * seconds));
}

int os_core_count(void) {
    DWORD_PTR own = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &(DWORD_PTR){0});
    return own ? __builtin_popcountll(own)
               : 64; /* the mask is 0 with more cores than it has bits */
}

double os_memory_bytes(void) {
    MEMORYSTATUSEX memory = {sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return (double)memory.ullTotalPhys;
}

bool os_has_display(void) {
    return true;
}

/* ---- Threads --------------------------------------------------------------------------------- */

typedef struct task {
    void *(*run)(void *argument);
    void *argument;
} task;

static unsigned __stdcall run_task(void *given) {
    task own = *(task *)given;
    free(given);
    own.run(own.argument);
    return 0;
}

/* The stack is as large as on Linux, whatever the host's own is. */
bool os_thread_start(os_thread *thread, void *(*run)(void *argument), void *argument) {
    enum { STACK_BYTES = 8 << 20 };
    task *given = malloc(sizeof *given);
    if (!given) {
        return false;
    }
    *given = (task){run, argument};
    *thread =
        _beginthreadex(NULL, STACK_BYTES, run_task, given, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!*thread) {
        free(given);
    }
    return *thread != 0;
}

void os_thread_join(os_thread thread) {
    WaitForSingleObject((HANDLE)thread, INFINITE);
    CloseHandle((HANDLE)thread);
}

os_thread os_thread_current(void) {
    return GetCurrentThreadId();
}
