/* Text, time and threads on Linux. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "os/os.h"

_Static_assert(sizeof(os_thread) >= sizeof(pthread_t), "an os_thread holds a pthread_t");

const char os_name[] = "linux";

bool os_equal_ignoring_case(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

void *os_use_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

void os_restore_locale(void *previous) {
    if (previous) {
        freelocale(uselocale(previous));
    }
}

bool os_has_display(void) {
    const char *x11 = getenv("DISPLAY");
    const char *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

double os_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void os_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)(1e9 * (seconds - (double)whole))}, NULL);
}

int os_core_count(void) {
    cpu_set_t cores;
    bool is_known = sched_getaffinity(0, sizeof cores, &cores) == 0;
    return is_known ? CPU_COUNT(&cores) : (int)sysconf(_SC_NPROCESSORS_ONLN);
}

double os_memory_bytes(void) {
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

/* A thread inherits the signal mask of the thread that starts it. */
bool os_thread_start(os_thread *thread, void *(*run)(void *argument), void *argument) {
    sigset_t all;
    sigset_t previous;
    pthread_t started = 0;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    errno = pthread_create(&started, NULL, run, argument);
    bool is_running = errno == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    *thread = (os_thread)started;
    return is_running;
}

void os_thread_join(os_thread thread) {
    pthread_join((pthread_t)thread, NULL);
}

os_thread os_thread_current(void) {
    return (os_thread)pthread_self();
}
