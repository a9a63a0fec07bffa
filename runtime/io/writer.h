/* Writes files on other threads, so that stepping goes on meanwhile. */
#pragma once

#include "io/output.h"
#include "os/os.h"

typedef struct write_job {
    file_writer *write;
    void *contents;
    void (*free)(void *contents);
} write_job;

/* More would only hold more memory, where the disk is slower than the simulation. */
enum { WRITER_THREADS = 4 };

typedef struct writer {
    struct writer_slot {
        os_thread thread;
        char *path; /* NULL while the slot is idle */
        write_job job;
        mpmrt_status status;
        errors errors;
    } slots[WRITER_THREADS];
    size_t next;
} writer;

/* Frees the contents, whatever it returns. It may report the failure of an earlier file. */
mpmrt_status writer_write(writer *writer, errors *errors, const char *path, write_job job,
                          bool in_background);
mpmrt_status writer_flush(writer *writer, errors *errors);
