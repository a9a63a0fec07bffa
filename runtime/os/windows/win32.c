#include "os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

static const wchar_t VERBATIM[] = L"\\\\?\\", VERBATIM_SHARE[] = L"\\\\?\\UNC";

wide_text widened(const char *text) {
    wide_text wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide.at, OS_PATH_SIZE)) {
        wide.at[0] = L'\0';
    }
    return wide;
}

wide_text wide_path(const char *path) {
    enum {
        LONGEST_PLAIN = MAX_PATH - 13,
        PREFIX_ROOM = 8
    }; /* a folder must leave room for a name */
    wide_text given = widened(path);
    wide_text full;
    DWORD length = GetFullPathNameW(given.at, OS_PATH_SIZE, full.at, NULL);
    if (length <= LONGEST_PLAIN || length >= OS_PATH_SIZE - PREFIX_ROOM ||
        wcsncmp(full.at, VERBATIM, wcslen(VERBATIM)) == 0) {
        return given;
    }
    bool is_share = full.at[0] == L'\\';
    wcscat(wcscpy(given.at, is_share ? VERBATIM_SHARE : VERBATIM), full.at + is_share);
    return given;
}

bool narrow_path(const wchar_t *wide, char path[OS_PATH_SIZE]) {
    bool is_share = wcsncmp(wide, VERBATIM_SHARE, wcslen(VERBATIM_SHARE)) == 0;
    bool is_verbatim = wcsncmp(wide, VERBATIM, wcslen(VERBATIM)) == 0;
    wide += is_share ? wcslen(VERBATIM_SHARE) : is_verbatim ? wcslen(VERBATIM) : 0;
    path[0] = '/';
    if (!succeeded(WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + is_share, OS_PATH_SIZE - 1,
                                       NULL, NULL))) {
        return false;
    }
    for (char *at = path; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return true;
}

static int errno_for(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    default:
        return EIO;
    }
}

bool succeeded(bool has_succeeded) {
    if (!has_succeeded) {
        errno = errno_for(GetLastError());
    }
    return has_succeeded;
}

HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
}
