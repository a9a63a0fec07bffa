#include "io/path_sandbox.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/os.h"

/* Like os_real_path, with no `/` at the end even of a root. */
static bool find_real(const char *path, char real[OS_PATH_SIZE]) {
    if (!os_real_path(path, real)) {
        return false;
    }
    char *last = real + strlen(real) - 1;
    *last = (char)(*last == '/' ? '\0' : *last);
    return true;
}

/* Finds the real path that a file will have once its missing folders are made. Fails for a
 * dangling link, and for `..` after a missing folder. */
static bool resolve(const char *absolute, char real[OS_PATH_SIZE]) {
    const char *path = absolute + os_root_length(absolute);
    char joined[OS_PATH_SIZE];
    snprintf(joined, sizeof joined, "%.*s/", (int)(path - absolute), absolute);
    if (!find_real(joined, real)) {
        return false;
    }
    while (*(path += strspn(path, "/"))) {
        int length = (int)strcspn(path, "/");
        if (snprintf(joined, sizeof joined, "%s/%.*s", real, length, path) >= OS_PATH_SIZE) {
            return false;
        }
        if (!find_real(joined, real)) {
            bool is_dots = length <= 2 && strncmp(path, "..", (size_t)length) == 0;
            if (errno != ENOENT || os_is_link(joined) || (is_dots && length == 2)) {
                return false;
            }
            snprintf(real, OS_PATH_SIZE, "%.*s", (int)strlen(joined) - 2 * is_dots, joined);
        }
        path += length;
    }
    return true;
}

/* Merely asking about a network share or a device would connect to it, so a path on another one
 * than the folder's is refused unseen. */
static bool leads_into(const char *path, const char *folder) {
    char absolute[OS_PATH_SIZE];
    char real[OS_PATH_SIZE];
    if (!os_absolute_path(path, absolute) ||
        (*absolute == '/' && strncmp(absolute, folder, os_root_length(absolute)) != 0)) {
        return false;
    }
    size_t length = strlen(folder);
    return resolve(absolute, real) && strncmp(real, folder, length) == 0 &&
           (real[length] == '/' || real[length] == '\0');
}

static mpmrt_status resolve_copy(errors *errors, const char *path, char **copy) {
    char absolute[OS_PATH_SIZE];
    char real[OS_PATH_SIZE];
    if (!os_absolute_path(path, absolute) || !resolve(absolute, real)) {
        return FAIL(errors, MPMRT_ERROR_FILE, "cannot tell where the folder %s is", path);
    }
    *copy = strdup(real);
    return *copy ? MPMRT_OK : OUT_OF_MEMORY(errors);
}

mpmrt_status path_sandbox_open(path_sandbox *sandbox, errors *errors, const char *inputs,
                               const char *outputs) {
    path_sandbox made = {0};
    mpmrt_status status = resolve_copy(errors, inputs, &made.inputs);
    status = status ? status : resolve_copy(errors, outputs, &made.outputs);
    path_sandbox_free(status ? &made : sandbox);
    *sandbox = status ? *sandbox : made;
    return status;
}

void path_sandbox_free(path_sandbox *sandbox) {
    free(sandbox->inputs);
    free(sandbox->outputs);
    *sandbox = (path_sandbox){0};
}

mpmrt_status path_sandbox_check_read(const path_sandbox *sandbox, errors *errors,
                                     const char *path) {
    if (!path_sandbox_is_on(sandbox) || leads_into(path, sandbox->inputs) ||
        leads_into(path, sandbox->outputs)) {
        return MPMRT_OK;
    }
    return FAIL(errors, MPMRT_ERROR_FILE, "cannot read %s: the sandbox reads only under %s", path,
                sandbox->inputs);
}

mpmrt_status path_sandbox_check_write(const path_sandbox *sandbox, errors *errors,
                                      const char *path) {
    if (!path_sandbox_is_on(sandbox) || leads_into(path, sandbox->outputs)) {
        return MPMRT_OK;
    }
    return FAIL(errors, MPMRT_ERROR_FILE,
                "cannot write %s: the sandbox writes only under %s, where mpm.output gives paths",
                path, sandbox->outputs);
}
