/* Files and folders on Linux. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/os.h"

_Static_assert(OS_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

const char os_separators[] = "/";

size_t os_root_length(const char *path) {
    (void)path;
    return 0;
}

bool os_absolute_path(const char *path, char absolute[OS_PATH_SIZE]) {
    char folder[OS_PATH_SIZE] = "";
    return (*path == '/' || getcwd(folder, sizeof folder)) &&
           snprintf(absolute, OS_PATH_SIZE, "%s/%s", folder, path) < OS_PATH_SIZE;
}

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

FILE *os_open(const char *path, os_open_mode mode) {
    return fopen(path, mode == OS_READ ? "rbe" : mode == OS_WRITE ? "wbe" : "abe");
}

bool os_make_temporary(char path[OS_PATH_SIZE]) {
    const char *folder = getenv("TMPDIR");
    snprintf(path, OS_PATH_SIZE, "%s/mpmrt_XXXXXX", folder && *folder ? folder : "/tmp");
    int file = mkstemp(path);
    return file >= 0 && close(file) == 0;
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

bool os_remove_folder(const char *path) {
    return rmdir(path) == 0;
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
