#include "io/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "io/folder.h"
#include "os/os.h"

typedef struct order {
    errors *errors;
    const char *path;
    bool is_durable;
    file_writer *write;
    const void *contents;
} order;

static mpmrt_status fail(const order *order) {
    return FAIL(order->errors, MPMRT_ERROR_FILE, "cannot write %s: %s", order->path,
                strerror(errno));
}

static mpmrt_status fill(const order *order, const char *path, bool syncs) {
    FILE *file = os_open_to_write(path);
    if (!file) {
        return fail(order);
    }
    void *locale = os_use_c_locale();
    mpmrt_status status = order->write(file, order->errors, order->contents);
    os_restore_locale(locale);
    if (!status && (fflush(file) != 0 || ferror(file) || (syncs && !os_sync_file(file)))) {
        status = fail(order);
    }
    return fclose(file) != 0 && !status ? fail(order) : status;
}

mpmrt_status output_write(errors *errors, const char *path, bool is_durable, file_writer *write,
                          const void *contents) {
    const order order = {errors, path, is_durable, write, contents};
    mpmrt_status folders = make_folders_for(errors, path);
    if (folders) {
        errors_append(errors, ", so %s is not written", path);
        return folders;
    }
    os_file_info present = os_path_info(path);
    if (present.kind == OS_PIPE || present.kind == OS_FOLDER_OR_DEVICE) {
        return fill(&order, path, false); /* a pipe or a device must not be replaced */
    }
    char resolved[OS_PATH_SIZE];
    char draft[OS_PATH_SIZE + sizeof ".part"];
    const char *target = os_real_path(path, resolved) ? resolved : path;
    snprintf(draft, sizeof draft, "%s.part", target);
    os_remove_file(draft); /* a link of that name would be followed */
    mpmrt_status status = fill(&order, draft, is_durable);
    status = !status && !os_replace_file(draft, target) ? fail(&order) : status;
    if (status) {
        os_remove_file(draft);
    } else if (is_durable) {
        os_sync_folder_of(draft); /* or a power cut could undo the renaming */
    }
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
