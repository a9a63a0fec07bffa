#include "base/embedded.h"

#include <stdio.h>
#include <string.h>

const embedded_file *embedded_find(const embedded_file *files, const char *path) {
    for (; files && files->path; files++) {
        if (strcmp(files->path, path) == 0) {
            return files;
        }
    }
    return NULL;
}

bool embedded_name_in(const embedded_file *file, const char *folder,
                      char name[EMBEDDED_NAME_SIZE]) {
    if (strncmp(file->path, folder, strlen(folder)) != 0) {
        return false;
    }
    const char *start = file->path + strlen(folder);
    snprintf(name, EMBEDDED_NAME_SIZE, "%.*s", (int)strcspn(start, "."), start);
    return true;
}
