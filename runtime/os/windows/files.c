/* Files and folders on Windows. */
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

#include "os/windows/win32.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static const double RETRY_SECONDS = 0.01;

/* ---- Paths ----------------------------------------------------------------------------------- */

const char os_separators[] = "/\\";

size_t os_root_length(const char *path) {
    if (strspn(path, os_separators) != 2) {
        return isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
    }
    size_t server = 2 + strcspn(path + 2, os_separators);
    return path[server] ? server + 1 + strcspn(path + server + 1, os_separators) : server;
}

/* Windows drops `..` with the name before it, whatever that name links to. */
bool os_absolute_path(const char *path, char absolute[OS_PATH_SIZE]) {
    wide_text full;
    DWORD length = GetFullPathNameW(widened(*path ? path : ".").at, OS_PATH_SIZE, full.at, NULL);
    return succeeded(length > 0) && length < OS_PATH_SIZE && narrow_path(full.at, absolute);
}

static HANDLE open_handle(const char *path, DWORD access, DWORD shared, DWORD how, DWORD flags) {
    HANDLE file = CreateFileW(wide_path(path).at, access, shared, NULL, how, flags, NULL);
    return succeeded(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

/* Opens a file or a folder only to ask about it. */
static HANDLE peek(const char *path) {
    return open_handle(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

bool os_real_path(const char *path, char real[OS_PATH_SIZE]) {
    HANDLE file = peek(path);
    if (!file) {
        return false;
    }
    wide_text found;
    DWORD length = GetFinalPathNameByHandleW(file, found.at, OS_PATH_SIZE, FILE_NAME_NORMALIZED);
    bool is_found = succeeded(length > 0) && length < OS_PATH_SIZE;
    CloseHandle(file);
    return is_found && narrow_path(found.at, real);
}

/* ---- Files ----------------------------------------------------------------------------------- */

static os_file_info describe(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts;
    DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK) {
        return (os_file_info){type == FILE_TYPE_PIPE ? OS_PIPE : OS_FOLDER_OR_DEVICE};
    }
    if (!succeeded(GetFileInformationByHandle(file, &facts))) {
        return (os_file_info){OS_UNKNOWN};
    }
    return (os_file_info){facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER_OR_DEVICE
                                                                            : OS_REGULAR,
                          (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow};
}

/* Names such as NUL are devices in every folder. Opening a pipe would connect to it. */
os_file_info os_path_info(const char *path) {
    char absolute[OS_PATH_SIZE];
    if (os_absolute_path(path, absolute) && strncmp(absolute, "//./", 4) == 0) {
        return (os_file_info){_strnicmp(absolute + 4, "pipe/", 5) ? OS_FOLDER_OR_DEVICE : OS_PIPE};
    }
    HANDLE file = peek(path);
    if (!file) {
        return (os_file_info){errno == ENOENT || errno == EINVAL ? OS_MISSING : OS_UNKNOWN};
    }
    os_file_info info = describe(file);
    CloseHandle(file);
    return info;
}

os_file_info os_stream_info(FILE *file) {
    return describe(handle_of(file));
}

bool os_is_link(const char *path) {
    DWORD attributes = GetFileAttributesW(wide_path(path).at);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

/* The stream owns the handle, which may be NULL. */
static FILE *stream_of(HANDLE handle, os_open_mode mode) {
    int flags = _O_NOINHERIT | (mode == OS_READ ? _O_RDONLY : mode == OS_APPEND ? _O_APPEND : 0);
    int descriptor = handle ? _open_osfhandle((intptr_t)handle, flags) : -1;
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, mode == OS_READ ? "rb" : "wb");
    if (descriptor >= 0 && !file) {
        _close(descriptor);
    } else if (handle && !file) {
        CloseHandle(handle);
    }
    return file;
}

/* Unlike fopen, this lets others delete the file meanwhile, as on Linux. */
FILE *os_open(const char *path, os_open_mode mode) {
    DWORD how = mode == OS_READ ? OPEN_EXISTING : mode == OS_WRITE ? CREATE_ALWAYS : OPEN_ALWAYS;
    HANDLE file =
        open_handle(path, mode == OS_READ ? GENERIC_READ : GENERIC_WRITE, SHARE_ALL, how, 0);
    if (!file && errno == EACCES) {
        errno = os_path_info(path).kind == OS_FOLDER_OR_DEVICE ? EISDIR : EACCES;
    }
    return stream_of(file, mode);
}

bool os_make_temporary(char path[OS_PATH_SIZE]) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t made[MAX_PATH];
    return succeeded(GetTempPathW(MAX_PATH + 1, folder) &&
                     GetTempFileNameW(folder, L"mpm", 0, made)) &&
           narrow_path(made, path);
}

/* The claim is a handle that shares no writing. What a killed process has left is deleted through
 * such a handle too, so that no other claim can be. */
int os_claim_file(const char *path) {
    const DWORD shared = FILE_SHARE_READ | FILE_SHARE_DELETE;
    enum {
        MOST_VANISHINGS = 1000
    }; /* a name can be taken and yet not open, as a broken link's is */
    for (int vanishings = 0; vanishings < MOST_VANISHINGS;) {
        HANDLE file =
            open_handle(path, GENERIC_WRITE, shared, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT);
        if (file) {
            return _open_osfhandle((intptr_t)file, _O_NOINHERIT);
        }
        if (errno != EEXIST && errno != EBUSY) {
            return -1;
        }
        HANDLE left = open_handle(path, GENERIC_WRITE | DELETE, shared, OPEN_EXISTING,
                                  FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_DELETE_ON_CLOSE);
        if (left) {
            CloseHandle(left);
        } else if (errno == EBUSY) {
            os_sleep(RETRY_SECONDS);
        } else if (errno == ENOENT) {
            vanishings++;
        } else {
            return -1;
        }
    }
    errno = EEXIST;
    return -1;
}

FILE *os_open_claimed(int claim) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    succeeded(DuplicateHandle(self, (HANDLE)_get_osfhandle(claim), self, &copy, 0, FALSE,
                              DUPLICATE_SAME_ACCESS));
    return stream_of(copy, OS_WRITE);
}

void os_release_file(int claim) {
    _close(claim);
}

void os_write_unlocked(FILE *file, const void *data, size_t size) {
    fwrite(data, 1, size, file);
}

bool os_sync_file(FILE *file) {
    return succeeded(FlushFileBuffers(handle_of(file)));
}

/* os_replace_file has already waited for the disk. */
void os_sync_folder_of(const char *path) {
    (void)path;
}

/* A file that is open cannot be replaced, and virus scanners open each new one for a moment. */
bool os_replace_file(const char *from, const char *to) {
    const DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    double end = os_seconds() + 2;
    while (!succeeded(MoveFileExW(wide_path(from).at, wide_path(to).at, flags))) {
        if ((errno != EACCES && errno != EBUSY) || os_seconds() > end) {
            return false;
        }
        os_sleep(RETRY_SECONDS);
    }
    return true;
}

bool os_remove_file(const char *path) {
    return succeeded(DeleteFileW(wide_path(path).at));
}

bool os_is_terminal(FILE *stream) {
    return GetConsoleMode(handle_of(stream), &(DWORD){0});
}

/* ---- Folders --------------------------------------------------------------------------------- */

/* Making a folder that exists, such as a drive's root, may be refused for another reason. */
bool os_make_folder(const char *path) {
    return GetFileAttributesW(wide_path(path).at) != INVALID_FILE_ATTRIBUTES ||
           succeeded(CreateDirectoryW(wide_path(path).at, NULL)) || errno == EEXIST;
}

bool os_remove_folder(const char *path) {
    return succeeded(RemoveDirectoryW(wide_path(path).at));
}

void os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    char name[OS_PATH_SIZE];
    WIN32_FIND_DATAW entry;
    snprintf(name, sizeof name, "%s/*", path);
    HANDLE search = FindFirstFileW(wide_path(name).at, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        if (narrow_path(entry.cFileName, name)) {
            visit(user, name);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

/* The lock is a hidden file, which stays open until the process ends, and then goes. */
bool os_lock_folder(const char *path) {
    char lock[OS_PATH_SIZE];
    snprintf(lock, sizeof lock, "%s/.lock.mpmrt", path);
    DWORD flags = FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE;
    return open_handle(lock, GENERIC_WRITE, 0, OPEN_ALWAYS, flags) || errno != EBUSY;
}
