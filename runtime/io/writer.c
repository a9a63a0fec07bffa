#include "io/writer.h"

#include <stdlib.h>
#include <string.h>

typedef struct writer_slot writer_slot;

static void *run_job(void *argument) {
    writer_slot *slot = argument;
    slot->status =
        output_write(&slot->errors, slot->path, false, slot->job.write, slot->job.contents);
    slot->job.free(slot->job.contents);
    return NULL;
}

static mpmrt_status finish(writer_slot *slot, errors *errors) {
    if (!slot->path) {
        return MPMRT_OK;
    }
    os_thread_join(slot->thread);
    free(slot->path);
    slot->path = NULL;
    return slot->status ? FAIL(errors, slot->status, "%s", slot->errors.message) : MPMRT_OK;
}

static bool start(writer_slot *slot, const char *path, write_job job) {
    slot->job = job;
    slot->path = strdup(path);
    if (slot->path && !os_thread_start(&slot->thread, run_job, slot)) {
        free(slot->path);
        slot->path = NULL;
    }
    return slot->path;
}

mpmrt_status writer_write(writer *writer, errors *errors, const char *path, write_job job,
                          bool in_background) {
    writer_slot *next = &writer->slots[writer->next];
    mpmrt_status status = MPMRT_OK;
    for (writer_slot *slot = writer->slots; !status && slot < writer->slots + WRITER_THREADS;
         slot++) {
        /* Wait for the slot that is needed, and for any job that is writing the same path. */
        bool is_in_the_way =
            (in_background && slot == next) || (slot->path && strcmp(slot->path, path) == 0);
        status = is_in_the_way ? finish(slot, errors) : MPMRT_OK;
    }
    if (!status && in_background && start(next, path, job)) {
        writer->next = (writer->next + 1) % WRITER_THREADS;
        return MPMRT_OK;
    }
    status = status ? status : output_write(errors, path, false, job.write, job.contents);
    job.free(job.contents);
    return status;
}

/* Goes from the newest job to the oldest, so that the earliest failure sets the message last. */
mpmrt_status writer_flush(writer *writer, errors *errors) {
    mpmrt_status status = MPMRT_OK;
    for (size_t age = 1; age <= WRITER_THREADS; age++) {
        mpmrt_status result =
            finish(&writer->slots[(writer->next + WRITER_THREADS - age) % WRITER_THREADS], errors);
        status = result ? result : status;
    }
    return status;
}
