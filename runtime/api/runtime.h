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
    mpmrt_handle renderer; /* shared by all pictures; stale until one is drawn */
    report report;         /* holds the entries that the last call returned */
    os_thread thread;      /* the thread that owns the context */
    int depth;             /* how many calls are in progress, counting those from callbacks */
    void *hosts_locale;    /* which the outermost of them restores */
    bool is_in_frame;      /* the window has been polled and not yet presented */
};

/* api/systems.c lists all the systems that a simulation can have, and all the solvers. */
extern const system_class *const all_systems[];
extern const solver_class *const all_solvers[];

/* Begins each public function, which runs in the "C" locale. On every return from it, the host's
 * locale and a lent context's state are restored. */
#define ENTER(runtime)                                                                             \
    __attribute__((cleanup(runtime_leave), unused)) mpmrt_runtime *entered = NULL;                 \
    TRY(runtime_enter(runtime, &entered))

/* As ENTER, and declares `world`, the simulation that a handle names. */
#define ENTER_WORLD(runtime, simulation)                                                           \
    ENTER(runtime);                                                                                \
    struct world *world = NULL;                                                                    \
    TRY(runtime_find_world(runtime, simulation, &world))

/* As ENTER_WORLD, for a call that takes substeps. */
#define ENTER_STEP(runtime, simulation)                                                            \
    ENTER_WORLD(runtime, simulation);                                                              \
    world->host->is_stepping = true

/* As ENTER, and declares `found`, the object that a handle names. Its class is <type>_class. */
#define ENTER_OBJECT(runtime, handle, type)                                                        \
    ENTER(runtime);                                                                                \
    struct type *found = NULL;                                                                     \
    TRY(runtime_find(runtime, handle, &type##_class, (void **)&found))

/* As ENTER_OBJECT, and refuses a part whose simulation is in the middle of a call. */
#define ENTER_PART(runtime, handle, type)                                                          \
    ENTER_OBJECT(runtime, handle, type);                                                           \
    TRY(runtime_use_world(runtime, found->world))

mpmrt_status runtime_enter(mpmrt_runtime *runtime, mpmrt_runtime **entered);
void runtime_leave(mpmrt_runtime **entered);

/* Refuses a NULL pointer to an argument or a result. */
mpmrt_status runtime_need(mpmrt_runtime *runtime, const void *pointer);

/* Refuses a call outside a frame of the window, where Dear ImGui would abort. */
mpmrt_status runtime_check_frame(mpmrt_runtime *runtime);

/* Makes the context current, creating it on first use. */
mpmrt_status runtime_use_gpu(mpmrt_runtime *runtime);

/* Begins a call that creates an object: checks the pointer for its handle, makes the context
 * current, and reserves a slot so that runtime_add, which ends the call, cannot fail. */
mpmrt_status runtime_prepare_object(mpmrt_runtime *runtime, const mpmrt_handle *handle);
mpmrt_status runtime_add(mpmrt_runtime *runtime, const object_class *class, void *object,
                         world *owner, mpmrt_handle *handle);

/* Finds an object, and makes the context current. */
mpmrt_status runtime_find(mpmrt_runtime *runtime, mpmrt_handle handle, const object_class *class,
                          void **found);

/* These make the context current, and refuse a world that is in the middle of a call. */
mpmrt_status runtime_use_world(mpmrt_runtime *runtime, const world *world);
mpmrt_status runtime_find_world(mpmrt_runtime *runtime, mpmrt_handle handle, world **found);

/* The whole body of a public function that makes a part of a simulation. */
typedef mpmrt_status part_maker(world *world, const mpmrt_entry *settings, void **made);
mpmrt_status runtime_create_part(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *settings, part_maker *make,
                                 const object_class *class, mpmrt_handle *handle);

/* Returns the entries of `made` to the caller if `status` is MPMRT_OK, and frees them if not. */
mpmrt_status runtime_return(mpmrt_runtime *runtime, mpmrt_status status, report *made,
                            const mpmrt_entry **entries);
