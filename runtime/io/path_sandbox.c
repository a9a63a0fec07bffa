#include "io/path_sandbox.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/os.h"

/* Where a path leads once its missing folders are made. It fails for a link to nothing, and for
 * `..` after what is missing. */
static bool resolve(const char *path, char real[OS_PATH_SIZE]) {
    if (!os_real_path(*path == '/' ? "/" : ".", real)) {
        return false;
    }
    while (*(path += strspn(path, "/"))) {
        int length = (int)strcspn(path, "/");
        char longer[OS_PATH_SIZE];
        if (snprintf(longer, OS_PATH_SIZE, "%s/%.*s", real[1] ? real : "", length, path) >=
            OS_PATH_SIZE) {
            return false;
        }
        if (!os_real_path(longer, real)) {
            bool is_dots = length <= 2 && strncmp(path, "..", (size_t)length) == 0;
            if (errno != ENOENT || os_is_link(longer) || (is_dots && length == 2)) {
                return false;
            }
            snprintf(real, OS_PATH_SIZE, "%.*s", (int)strlen(longer) - 2 * is_dots, longer);
        }
        path += length;
    }
    return true;
}

static bool leads_into(const char *path, const char *folder) {
    char real[OS_PATH_SIZE];
    size_t length = folder[1] ? strlen(folder) : 0;
    return resolve(path, real) && strncmp(real, folder, length) == 0 &&
           (real[length] == '/' || real[length] == '\0');
}

static mpmrt_status keep_folder(errors *errors, const char *path, char **kept) {
    char real[OS_PATH_SIZE];
    if (!resolve(path, real)) {
        return FAIL(errors, MPMRT_ERROR_FILE, "cannot tell where the folder %s is", path);
    }
    *kept = strdup(real);
    return *kept ? MPMRT_OK : OUT_OF_MEMORY(errors);
}

mpmrt_status path_sandbox_open(path_sandbox *path_sandbox, errors *errors, const char *inputs,
                               const char *outputs) {
    struct path_sandbox made = {0};
    mpmrt_status status = keep_folder(errors, inputs, &made.inputs);
    status = status ? status : keep_folder(errors, outputs, &made.outputs);
    path_sandbox_free(status ? &made : path_sandbox);
    *path_sandbox = status ? *path_sandbox : made;
    return status;
}

void path_sandbox_free(path_sandbox *path_sandbox) {
    free(path_sandbox->inputs);
    free(path_sandbox->outputs);
    *path_sandbox = (struct path_sandbox){0};
}

mpmrt_status path_sandbox_check_read(const path_sandbox *path_sandbox, errors *errors,
                                     const char *path) {
    if (!path_sandbox_is_on(path_sandbox) || leads_into(path, path_sandbox->inputs) ||
        leads_into(path, path_sandbox->outputs)) {
        return MPMRT_OK;
    }
    return FAIL(errors, MPMRT_ERROR_FILE, "cannot read %s: the sandbox reads only under %s", path,
                path_sandbox->inputs);
}

mpmrt_status path_sandbox_check_write(const path_sandbox *path_sandbox, errors *errors,
                                      const char *path) {
    if (!path_sandbox_is_on(path_sandbox) || leads_into(path, path_sandbox->outputs)) {
        return MPMRT_OK;
    }
    return FAIL(errors, MPMRT_ERROR_FILE,
                "cannot write %s: the sandbox writes only under %s, where mpm.output gives paths",
                path, path_sandbox->outputs);
}
