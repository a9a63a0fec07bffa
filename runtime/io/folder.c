#include "io/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/os.h"

mpmrt_status make_folders_for(errors *errors, const char *path) {
    char *copy = strdup(path);
    if (!copy) {
        return OUT_OF_MEMORY(errors);
    }
    mpmrt_status status = MPMRT_OK;
    for (char *end = strchr(copy, '/'); end && !status; end = strchr(end + 1, '/')) {
        *end = '\0';
        if (end > copy && !os_make_folder(copy)) {
            status = FAIL(errors, MPMRT_ERROR_FILE, "cannot make the folder %s: %s", copy,
                          strerror(errno));
        }
        *end = '/';
    }
    free(copy);
    return status;
}
