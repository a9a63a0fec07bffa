#include "io/output.h"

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
    char *start = copy + os_root_length(copy);
    for (char *end = strpbrk(start, os_separators); end && !status;
         end = strpbrk(end + 1, os_separators)) {
        char separator = *end;
        *end = '\0';
        if (end > start && !os_make_folder(copy)) {
            status = FAIL(errors, MPMRT_ERROR_FILE, "cannot make the folder %s: %s", copy,
                          strerror(errno));
        }
        *end = separator;
    }
    free(copy);
    return status;
}

typedef struct request {
    errors *errors;
    const char *path;
    file_writer *write;
    const void *contents;
} request;

static mpmrt_status fail(const request *request) {
    return FAIL(request->errors, MPMRT_ERROR_FILE, "cannot write %s: %s", request->path,
                strerror(errno));
}

static mpmrt_status write_to(const request *request, FILE *file, bool must_sync) {
    if (!file) {
        return fail(request);
    }
    void *locale = os_use_c_locale();
    mpmrt_status status = request->write(file, request->errors, request->contents);
    os_restore_locale(locale);
    if (!status && (fflush(file) != 0 || ferror(file) || (must_sync && !os_sync_file(file)))) {
        status = fail(request);
    }
    return fclose(file) != 0 && !status ? fail(request) : status;
}

mpmrt_status output_write(errors *errors, const char *path, bool is_durable, file_writer *write,
                          const void *contents) {
    const request request = {errors, path, write, contents};
    mpmrt_status folders = make_folders_for(errors, path);
    if (folders) {
        errors_append(errors, ", so %s is not written", path);
        return folders;
    }
    os_file_info present = os_path_info(path);
    if (present.kind == OS_PIPE || present.kind == OS_FOLDER_OR_DEVICE) {
        /* A pipe or a device must not be replaced. */
        return write_to(&request, os_open(path, OS_WRITE), false);
    }
    char resolved[OS_PATH_SIZE];
    char temporary[OS_PATH_SIZE + sizeof ".part"];
    const char *target = os_real_path(path, resolved) ? resolved : path;
    snprintf(temporary, sizeof temporary, "%s.part", target);
    int claim = os_claim_file(temporary); /* the cases of a sweep may write one path at once */
    if (claim < 0) {
        return fail(&request);
    }
    mpmrt_status status = write_to(&request, os_open_claimed(claim), is_durable);
    status = !status && !os_replace_file(temporary, target) ? fail(&request) : status;
    if (status) {
        os_remove_file(temporary);
    } else if (is_durable) {
        os_sync_folder_of(temporary); /* or a power cut could undo the renaming */
    }
    os_release_file(claim);
    return status;
}

int output_format(errors *errors, const char *path, const char *const *known, size_t count) {
    const char *dot = strrchr(path, '.');
    errors_set(errors, "the name %s must end in one of", path);
    for (size_t i = 0; i < count; i++) {
        if (dot && os_equal_ignoring_case(dot + 1, known[i])) {
            return (int)i;
        }
        errors_append(errors, "%s .%s", i ? "," : "", known[i]);
    }
    return -1;
}
