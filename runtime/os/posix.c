/* os.h for Linux. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "os/os.h"

_Static_assert(OS_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");
_Static_assert(sizeof(os_thread) >= sizeof(pthread_t), "an os_thread holds a pthread_t");

/* ---- Files and folders ----------------------------------------------------------------------- */

static os_file_info describe(int result, const struct stat *facts) {
    if (result != 0) {
        return (os_file_info){errno == ENOENT ? OS_MISSING : OS_UNKNOWN};
    }
    return (os_file_info){S_ISREG(facts->st_mode)    ? OS_REGULAR
                          : S_ISFIFO(facts->st_mode) ? OS_PIPE
                                                     : OS_FOLDER_OR_DEVICE,
                          (uint64_t)facts->st_size};
}

os_file_info os_path_info(const char *path) {
    struct stat facts;
    return describe(stat(path, &facts), &facts);
}

os_file_info os_stream_info(FILE *file) {
    struct stat facts;
    return describe(fstat(fileno(file), &facts), &facts);
}

bool os_is_link(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

bool os_real_path(const char *path, char real[OS_PATH_SIZE]) {
    return realpath(path, real) != NULL;
}

FILE *os_open_to_read(const char *path) {
    return fopen(path, "rbe");
}

FILE *os_open_to_write(const char *path) {
    return fopen(path, "wbe");
}

/* Returns whether the file is still at `path` once it is locked, since the last holder may have
 * renamed it. On a file system with no locks, it does not wait. */
static bool lock_at(int file, const char *path) {
    struct stat held;
    struct stat named;
    while (flock(file, LOCK_EX) != 0 && errno == EINTR) {
    }
    return fstat(file, &held) == 0 && lstat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

/* Waits for whoever has claimed `path`, and removes what a killed process has left there. */
static bool clear_path(const char *path) {
    int file = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    bool is_left = file < 0 ? errno != ENOENT : lock_at(file, path);
    bool is_clear = !is_left || unlink(path) == 0 || errno == ENOENT;
    if (file >= 0) {
        close(file);
    }
    return is_clear;
}

int os_claim_file(const char *path) {
    for (;;) {
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && (errno != EEXIST || !clear_path(path))) {
            return -1;
        }
        if (file >= 0) {
            if (lock_at(file, path)) {
                return file;
            }
            close(file);
        }
    }
}

/* The stream has a descriptor of its own, so closing it keeps the lock. */
FILE *os_open_claimed(int claim) {
    int copy = fcntl(claim, F_DUPFD_CLOEXEC, 0);
    FILE *file = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !file) {
        close(copy);
    }
    return file;
}

void os_release_file(int claim) {
    close(claim);
}

void os_write_unlocked(FILE *file, const void *data, size_t size) {
    fwrite_unlocked(data, 1, size, file);
}

bool os_sync_file(FILE *file) {
    return fsync(fileno(file)) == 0;
}

void os_sync_folder_of(const char *path) {
    char copy[OS_PATH_SIZE];
    snprintf(copy, sizeof copy, "%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool os_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool os_remove_file(const char *path) {
    return unlink(path) == 0;
}

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

void os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            visit(user, entry->d_name);
        }
        closedir(folder);
    }
}

/* The descriptor stays open, because closing it would release the lock. */
bool os_lock_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    return flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

/* ---- Text ------------------------------------------------------------------------------------ */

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

/* ---- The machine and its threads ------------------------------------------------------------- */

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

/* ---- Processes ------------------------------------------------------------------------------- */

/* Not signal(), which would restart an interrupted wait. */
void os_on_interrupt(void (*handler)(int signal_number)) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = handler}, NULL);
}

void os_on_exit(void (*handler)(int status, void *unused)) {
    on_exit(handler, NULL);
}

int64_t os_start_self(char **argv, FILE *output) {
    enum { EXIT_NOT_STARTED = 127 };
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (!output || dup2(fileno(output), STDOUT_FILENO) >= 0) {
            execv("/proc/self/exe", argv);
        }
        _exit(EXIT_NOT_STARTED);
    }
    return child;
}

bool os_wait_for_child(int64_t child, os_wait_mode mode, os_child_state *state) {
    int status = 0;
    pid_t ended = 0;
    if (mode == OS_KILL) {
        kill((pid_t)child, SIGKILL);
    }
    while ((ended = waitpid((pid_t)child, &status, mode == OS_POLL ? WNOHANG : 0)) < 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    *state = (os_child_state){ended != 0, WEXITSTATUS(status),
                              WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL};
    return true;
}
