/* Writes files on other threads, so that stepping goes on meanwhile. */
#pragma once

#include "io/output.h"
#include "os/os.h"

typedef struct write_job {
    file_writer *write;
    void *contents;
    void (*free)(void *contents);
} write_job;

/* More threads would only hold more memory when the disk is slower than the simulation. */
enum { WRITER_THREADS = 4 };

typedef struct writer {
    struct writer_slot {
        os_thread thread;
        char *path; /* NULL while the slot is idle */
        write_job job;
        mpmrt_status status;
        errors errors;
    } slots[WRITER_THREADS];
    size_t next; /* slots are used in rotation */
} writer;

/* Frees the job's contents whatever it returns. The failure that it reports may be that of an
 * earlier file. */
mpmrt_status writer_write(writer *writer, errors *errors, const char *path, write_job job,
                          bool in_background);

/* Waits for every file, and reports the earliest failure. */
mpmrt_status writer_flush(writer *writer, errors *errors);
