/* What the functions of mpmrt.h share. They check handles and pointers, and leave the rest to the
 * layers below. */
#pragma once

#include "gpu/context.h"
#include "io/writer.h"
#include "world/world.h"

struct mpmrt_runtime {
    host host;
    gpu_options options;
    writer writer;
    mpmrt_handle renderer; /* of the simulation that was drawn last, which owns it */
    report report;         /* the list that was returned last */
    os_thread thread;      /* the one that has the context */
    int depth;             /* of the calls in progress */
};

/* Begins each function of mpmrt.h. However that returns, a lent context is put back as it was. */
#define ENTER(runtime)                                                                             \
    __attribute__((cleanup(runtime_leave), unused)) mpmrt_runtime *entered = NULL;                 \
    TRY(runtime_enter(runtime, &entered))

mpmrt_status runtime_enter(mpmrt_runtime *runtime, mpmrt_runtime **entered);
void runtime_leave(mpmrt_runtime **entered);

/* Refuses a NULL where a call is to find an argument, or leave its result. */
mpmrt_status runtime_need(mpmrt_runtime *runtime, const void *pointer);

/* Refuses a path that is NULL, or outside the fence. */
mpmrt_status runtime_check_output(mpmrt_runtime *runtime, const char *path);

/* Makes the context current, and first makes it if need be. */
mpmrt_status runtime_use_gpu(mpmrt_runtime *runtime);

/* Makes the context current, and room for a handle that is to be left in `handle`. */
mpmrt_status runtime_prepare_object(mpmrt_runtime *runtime, const mpmrt_handle *handle);

/* Finds an object, and makes the context current. */
mpmrt_status runtime_find(mpmrt_runtime *runtime, mpmrt_handle handle, const object_class *class,
                          void **found);

/* Refuses a world that is in the middle of a call. */
mpmrt_status runtime_use_world(mpmrt_runtime *runtime, const world *world);
mpmrt_status runtime_find_world(mpmrt_runtime *runtime, mpmrt_handle handle, world **found);

/* The same, with room for a handle that is to be left in `part`. */
mpmrt_status runtime_prepare_part(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                  const mpmrt_handle *part, world **found);

/* Hands `made` to the caller if `status` is good, and frees it if not. */
mpmrt_status runtime_return(mpmrt_runtime *runtime, mpmrt_status status, report *made,
                            const mpmrt_entry **entries);
