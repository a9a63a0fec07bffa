#include "base/embedded.h"

#include <string.h>

const char *embedded_find(const embedded_file *files, const char *path) {
    for (; files->path; files++) {
        if (strcmp(files->path, path) == 0) {
            return files->text;
        }
    }
    return NULL;
}
