/* mpmrt: particle simulation on the GPU. This is the C API; docs/embedding.md is its guide.
 *
 * Units are SI, y is up and matrices are row-major. The keys that calls take are those of the
 * Lua API, with a dot for nesting ("domain.min"). A call that fails changes nothing, and leaves
 * its reason in mpmrt_message.
 *
 * Threads: a runtime belongs to the thread on which it first uses the GPU, and refuses calls from
 * any other. Runtimes share nothing, so each thread may have its own.
 *
 * Growth: while the soname stays, a later release only adds functions, keys, entries of results and
 * the last members of enums. No struct changes, and a status that is not known is a failure. */
#ifndef MPMRT_H
#define MPMRT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <initializer_list>
extern "C" {
#endif

#define MPMRT_VERSION "0.1.0"
#ifdef _WIN32
#define MPMRT_API
#else
#define MPMRT_API __attribute__((visibility("default")))
#endif

typedef enum mpmrt_status {
    MPMRT_OK,
    MPMRT_ERROR_ARGUMENT,   /* a key, type or value that the call does not take */
    MPMRT_ERROR_HANDLE,     /* a handle that is stale, or of another kind */
    MPMRT_ERROR_MEMORY,     /* too little memory on the host or the GPU */
    MPMRT_ERROR_SIMULATION, /* a substep cannot be done; the state before it is kept */
    MPMRT_ERROR_FILE,
    MPMRT_ERROR_NO_OPENGL, /* no device offers OpenGL 4.3, or the context is not current */
    MPMRT_ERROR_DEVICE,    /* the driver refused a shader or a call */
    MPMRT_INTERRUPTED,     /* mpmrt_interrupt ended the call between two substeps */
} mpmrt_status;

/* ---- Values ---------------------------------------------------------------------------------- */

/* Names an object of one runtime. Every use is checked, so a stale handle is an error. */
typedef struct mpmrt_handle {
    uint32_t index, generation;
} mpmrt_handle;

typedef enum mpmrt_scalar { MPMRT_FLOAT, MPMRT_DOUBLE, MPMRT_INT, MPMRT_UINT } mpmrt_scalar;

/* `count` tightly packed rows of `width` scalars. The integer scalars have 32 bits. */
typedef struct mpmrt_array {
    mpmrt_scalar scalar;
    int width;
    size_t count;
    void *data;
} mpmrt_array;

/* A function of position that gives `width` numbers. `call` returns false to fail the call that
 * runs it. */
typedef struct mpmrt_function {
    bool (*call)(void *user, int dimension, const double *position, int width, double *result);
    void *user;
} mpmrt_function;

typedef enum mpmrt_kind {
    MPMRT_KIND_NONE,
    MPMRT_KIND_BOOLEAN,
    MPMRT_KIND_INTEGER,
    MPMRT_KIND_NUMBER,
    MPMRT_KIND_TEXT,
    MPMRT_KIND_HANDLE,
    MPMRT_KIND_ARRAY, /* a vector is an array of width 1 */
    MPMRT_KIND_FUNCTION,
} mpmrt_kind;

typedef struct mpmrt_value {
    mpmrt_kind kind;
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *text;
        mpmrt_handle handle;
        mpmrt_array array;
        mpmrt_function function;
    };
} mpmrt_value;

/* Settings and results are lists of entries that end with a NULL key; NULL is an empty list.
 * A list that a call returns belongs to the runtime, and lasts until its next call. */
typedef struct mpmrt_entry {
    const char *key;
    mpmrt_value value;
} mpmrt_entry;

#define MPMRT_BOOLEAN(x) ((mpmrt_value){.kind = MPMRT_KIND_BOOLEAN, .boolean = (x)})
#define MPMRT_INTEGER(x) ((mpmrt_value){.kind = MPMRT_KIND_INTEGER, .integer = (x)})
#define MPMRT_NUMBER(x) ((mpmrt_value){.kind = MPMRT_KIND_NUMBER, .number = (x)})
#define MPMRT_TEXT(x) ((mpmrt_value){.kind = MPMRT_KIND_TEXT, .text = (x)})
#define MPMRT_HANDLE(x) ((mpmrt_value){.kind = MPMRT_KIND_HANDLE, .handle = (x)})
#define MPMRT_ARRAY(...) ((mpmrt_value){.kind = MPMRT_KIND_ARRAY, .array = {__VA_ARGS__}})

/* These last until the end of their block in C, and of their statement in C++. */
#ifdef __cplusplus
static inline mpmrt_value mpmrt_vector_of(std::initializer_list<double> numbers) {
    return MPMRT_ARRAY(MPMRT_DOUBLE, 1, numbers.size(), const_cast<double *>(numbers.begin()));
}
#define MPMRT_VECTOR(...) mpmrt_vector_of({__VA_ARGS__})
#define MPMRT_ENTRIES(...) (std::initializer_list<mpmrt_entry>{__VA_ARGS__, {}}.begin())
#else
#define MPMRT_VECTOR(...)                                                                          \
    MPMRT_ARRAY(MPMRT_DOUBLE, 1, sizeof((double[]){__VA_ARGS__}) / sizeof(double),                 \
                (double[]){__VA_ARGS__})
#define MPMRT_ENTRIES(...) ((const mpmrt_entry[]){__VA_ARGS__, {0}})
#endif

/* Frees an array that a call has filled. */
MPMRT_API void mpmrt_array_free(mpmrt_array *array);

/* ---- The runtime ----------------------------------------------------------------------------- */

typedef struct mpmrt_runtime mpmrt_runtime;

/* Receives warnings. It runs in the middle of a call, so any call that it makes to the runtime
 * fails. */
typedef void mpmrt_log(void *user, const char *warning);

/* Finds an OpenGL function, as glfwGetProcAddress and eglGetProcAddress do. */
typedef void (*mpmrt_gl_loader(const char *name))(void);

/* The version of the library that is running, which may be later than MPMRT_VERSION. */
MPMRT_API const char *mpmrt_version(void);

/* NULL if memory is short. The OpenGL context is made by the first call that needs it. */
MPMRT_API mpmrt_runtime *mpmrt_runtime_create(void);
/* Frees every object too. If that is impossible, as when a lent context is not current, it warns
 * and frees nothing. */
MPMRT_API void mpmrt_runtime_destroy(mpmrt_runtime *runtime);
MPMRT_API void mpmrt_set_log(mpmrt_runtime *runtime, mpmrt_log *log, void *user);

/* Keys: headless; device, or local_rank for the processes of one machine to take its GPUs in turn.
 * Call it before the context exists. */
MPMRT_API mpmrt_status mpmrt_configure(mpmrt_runtime *runtime, const mpmrt_entry *settings);

/* Makes the runtime use the host's current context, of OpenGL 4.3 or later, in place of its own.
 * The context must be current for each later call, and each call restores its state. */
MPMRT_API mpmrt_status mpmrt_lend_context(mpmrt_runtime *runtime, mpmrt_gl_loader *load);

/* Makes the runtime write files only under the folder `outputs`, and read them only there and under
 * `inputs`. */
MPMRT_API mpmrt_status mpmrt_confine(mpmrt_runtime *runtime, const char *inputs,
                                     const char *outputs);
MPMRT_API bool mpmrt_is_confined(const mpmrt_runtime *runtime);

/* The version, the device, and its limits in bytes. */
MPMRT_API mpmrt_status mpmrt_info(mpmrt_runtime *runtime, const mpmrt_entry **info);

/* Why the last failed call failed. */
MPMRT_API const char *mpmrt_message(const mpmrt_runtime *runtime);

/* Ends the running or the next step, advance or draw. Safe in a signal handler or any thread. */
MPMRT_API void mpmrt_interrupt(mpmrt_runtime *runtime);
/* Withdraws an interrupt that has not ended a call yet. It is safe in the same places. */
MPMRT_API void mpmrt_clear_interrupt(mpmrt_runtime *runtime);

/* ---- Objects --------------------------------------------------------------------------------- */

/* Keys: domain.min and domain.max (m), dx (m), solver, gravity (m/s^2), walls, dt (s) and more. */
MPMRT_API mpmrt_status mpmrt_simulation_create(mpmrt_runtime *runtime, const mpmrt_entry *settings,
                                               mpmrt_handle *simulation);
/* `kind` names a constructor, such as "box", or "mesh" with the key file. The kinds "union",
 * "difference", "intersection", "translate", "rotate", "scale", "fit" and "shell" derive a shape
 * from the handle under the key shape; docs/shapes.md has their other keys. */
MPMRT_API mpmrt_status mpmrt_shape_create(mpmrt_runtime *runtime, const char *kind,
                                          const mpmrt_entry *settings, mpmrt_handle *shape);
/* Keys: preset or model, and the model's parameters. */
MPMRT_API mpmrt_status mpmrt_material_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                             const mpmrt_entry *settings, mpmrt_handle *material);
/* Adds particles. Keys: material; shape and velocity (m/s), or positions (m), velocities (m/s) and
 * masses (kg); temperature (K) and more. */
MPMRT_API mpmrt_status mpmrt_body_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                         const mpmrt_entry *settings, mpmrt_handle *body);

/* Keys: kind and its parameters, or glsl and params.*; shape, material. */
MPMRT_API mpmrt_status mpmrt_force_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                          const mpmrt_entry *settings, mpmrt_handle *force);

/* Keys: shape, and any field that can be assigned. `lock` is text, such as "x rz". */
MPMRT_API mpmrt_status mpmrt_collider_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                             const mpmrt_entry *settings, mpmrt_handle *collider);
/* Keys: position (m), rotation (degrees in 2D, a quaternion x y z w in 3D), over (s). */
MPMRT_API mpmrt_status mpmrt_collider_move_to(mpmrt_runtime *runtime, mpmrt_handle collider,
                                              const mpmrt_entry *settings);
/* Keys: shape, material, velocity (m/s), rate (kg/s), temperature (K). */
MPMRT_API mpmrt_status mpmrt_emitter_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                            const mpmrt_entry *settings, mpmrt_handle *emitter);
/* Keys: shape. */
MPMRT_API mpmrt_status mpmrt_sink_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                         const mpmrt_entry *settings, mpmrt_handle *sink);
/* Keys: shape, and temperature (K) or power (W). */
MPMRT_API mpmrt_status mpmrt_heater_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                           const mpmrt_entry *settings, mpmrt_handle *heater);
/* Keys: from and to (materials, or their names), above or below (K), latent_heat (J/kg). */
MPMRT_API mpmrt_status mpmrt_transition_declare(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                                const mpmrt_entry *settings);

/* Keys: shape, magnetisation (A/m), collider. A magnet without a collider stands still and is not
 * solid; mpmrt_magnet_mount fixes it to a collider later, where it stands. */
MPMRT_API mpmrt_status mpmrt_magnet_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                           const mpmrt_entry *settings, mpmrt_handle *magnet);
MPMRT_API mpmrt_status mpmrt_magnet_mount(mpmrt_runtime *runtime, mpmrt_handle magnet,
                                          mpmrt_handle collider);
/* Gives the force (N) and the torque (N m) of the field on the magnet. */
MPMRT_API mpmrt_status mpmrt_magnet_load(mpmrt_runtime *runtime, mpmrt_handle magnet,
                                         const mpmrt_entry **load);
/* The field strength H (A/m), with a row for each point. */
MPMRT_API mpmrt_status mpmrt_magnetic_field_at(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                               mpmrt_value points, mpmrt_array *rows);

/* Adds air to a simulation that has none. The air's fields are position, velocity, temperature and
 * smoke, with a row for each cell; mpmrt_export takes it too. */
MPMRT_API mpmrt_status mpmrt_air_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                        const mpmrt_entry *settings, mpmrt_handle *air);
MPMRT_API mpmrt_status mpmrt_air_read(mpmrt_runtime *runtime, mpmrt_handle air, const char *field,
                                      mpmrt_array *rows);
MPMRT_API mpmrt_status mpmrt_air_write(mpmrt_runtime *runtime, mpmrt_handle air, const char *field,
                                       mpmrt_value rows);
MPMRT_API mpmrt_status mpmrt_air_totals(mpmrt_runtime *runtime, mpmrt_handle air,
                                        const mpmrt_entry **totals);

/* Ropes, cloths and soft bodies are nets of knots; docs/nets.md has the keys. A net's fields are
 * position, velocity, pin_force, mass and pinned; mpmrt_export takes it too. */
MPMRT_API mpmrt_status mpmrt_rope_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                         const mpmrt_entry *settings, mpmrt_handle *net);
MPMRT_API mpmrt_status mpmrt_cloth_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                          const mpmrt_entry *settings, mpmrt_handle *net);
MPMRT_API mpmrt_status mpmrt_soft_body_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                              const mpmrt_entry *settings, mpmrt_handle *net);
/* Keys: at (points or a shape); mpmrt_net_pin also takes collider. */
MPMRT_API mpmrt_status mpmrt_net_pin(mpmrt_runtime *runtime, mpmrt_handle net,
                                     const mpmrt_entry *settings);
MPMRT_API mpmrt_status mpmrt_net_unpin(mpmrt_runtime *runtime, mpmrt_handle net,
                                       const mpmrt_entry *settings);
MPMRT_API mpmrt_status mpmrt_net_read(mpmrt_runtime *runtime, mpmrt_handle net, const char *field,
                                      mpmrt_array *rows);
MPMRT_API mpmrt_status mpmrt_net_write(mpmrt_runtime *runtime, mpmrt_handle net, const char *field,
                                       mpmrt_value rows);
MPMRT_API mpmrt_status mpmrt_net_totals(mpmrt_runtime *runtime, mpmrt_handle net,
                                        const mpmrt_entry **totals);

/* Gives the entry named `key`, or all that are nested under it; NULL gives every entry. */
MPMRT_API mpmrt_status mpmrt_get(mpmrt_runtime *runtime, mpmrt_handle object, const char *key,
                                 const mpmrt_entry **entries);
MPMRT_API mpmrt_status mpmrt_set(mpmrt_runtime *runtime, mpmrt_handle object,
                                 const mpmrt_entry *settings);

/* Frees the object. A part of a simulation stays in it, and only loses its handle. */
MPMRT_API mpmrt_status mpmrt_release(mpmrt_runtime *runtime, mpmrt_handle object);

/* Takes a force, kernel, collider, emitter, sink, heater, magnet, net or air out of its simulation,
 * and frees it. Given a body, it removes the body's particles, and the handle stays valid. */
MPMRT_API mpmrt_status mpmrt_remove(mpmrt_runtime *runtime, mpmrt_handle object);

/* ---- Models ---------------------------------------------------------------------------------- */

/* Keys: name, glsl, description. Materials that exist keep an earlier model of that name. */
MPMRT_API mpmrt_status mpmrt_model_define(mpmrt_runtime *runtime, const mpmrt_entry *settings);

/* Entries such as "fluid.params.gamma.default", and "honey.viscosity". */
MPMRT_API mpmrt_status mpmrt_models(mpmrt_runtime *runtime, const mpmrt_entry **models);
MPMRT_API mpmrt_status mpmrt_presets(mpmrt_runtime *runtime, const mpmrt_entry **presets);

/* One point of a material, with no simulation. It takes a material's keys, and has its fields. */
MPMRT_API mpmrt_status mpmrt_specimen_create(mpmrt_runtime *runtime, const mpmrt_entry *settings,
                                             mpmrt_handle *specimen);
/* Keys: strain.xx and so on, stress.xx and so on, duration, steps. Gives a row for the start and
 * for each step, whose names are in the field `columns`. Free it with mpmrt_array_free. */
MPMRT_API mpmrt_status mpmrt_specimen_drive(mpmrt_runtime *runtime, mpmrt_handle specimen,
                                            const mpmrt_entry *settings, mpmrt_array *history);

/* ---- Time ------------------------------------------------------------------------------------ */

/* On an error, the substeps before the one that failed are kept. */
MPMRT_API mpmrt_status mpmrt_step(mpmrt_runtime *runtime, mpmrt_handle simulation, int64_t count);
MPMRT_API mpmrt_status mpmrt_advance(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                     double seconds);

/* Moves heat alone by that many seconds. The particles and the clock stand still. */
MPMRT_API mpmrt_status mpmrt_advance_heat(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                          double seconds);

/* Takes at most `most` substeps towards a time (s), for a host that must not wait for long. The
 * result is bit for bit that of one mpmrt_advance, however many calls it takes. */
MPMRT_API mpmrt_status mpmrt_approach(mpmrt_runtime *runtime, mpmrt_handle simulation, double time,
                                      int64_t most);

/* Compiles in parallel the programs that the next substeps are expected to need and, unless `view`
 * is NULL, those of a picture. Calls compile what they need anyway, so this only moves the wait. */
MPMRT_API mpmrt_status mpmrt_compile(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                     const mpmrt_entry *view);

/* One substep, stage by stage. The key of mpmrt_g2p is advect. */
MPMRT_API mpmrt_status mpmrt_p2g(mpmrt_runtime *runtime, mpmrt_handle simulation);
MPMRT_API mpmrt_status mpmrt_update_grid(mpmrt_runtime *runtime, mpmrt_handle simulation);
MPMRT_API mpmrt_status mpmrt_g2p(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                 const mpmrt_entry *settings);

/* A snapshot outlives its simulation. `source` is a snapshot's handle, or a checkpoint's path. */
MPMRT_API mpmrt_status mpmrt_snapshot_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                             mpmrt_handle *snapshot);
MPMRT_API mpmrt_status mpmrt_restore(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                     mpmrt_value source);

/* ---- State ----------------------------------------------------------------------------------- */

/* Gives every particle a field of the caller's own. Keys: name, type ("float", "uint", "vector" or
 * "matrix"), default, unit. */
MPMRT_API mpmrt_status mpmrt_field_declare(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                           const mpmrt_entry *settings);
/* Describes each field as <name>.type, .width, .unit, .writable and, for an own field, .default. */
MPMRT_API mpmrt_status mpmrt_fields(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const mpmrt_entry **fields);

/* One row per particle, in the order they were added. Free `rows` with mpmrt_array_free. */
MPMRT_API mpmrt_status mpmrt_read(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                  const char *field, mpmrt_array *rows);
/* `rows` is an array or a buffer. */
MPMRT_API mpmrt_status mpmrt_write(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                   const char *field, mpmrt_value rows);
/* Makes a buffer with the field's numbers, as 32-bit scalars. */
MPMRT_API mpmrt_status mpmrt_copy(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                  const char *field, mpmrt_handle *buffer);

/* Copies a field into a buffer of a lent context, enlarging it if need be, as tightly packed
 * floats, or uints for id, material and body. `count` receives the number of particles. */
MPMRT_API mpmrt_status mpmrt_copy_to_gl(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                        const char *field, uint32_t gl_buffer, size_t *count);

/* One particle: for each field, "<name>.value", "unit", "stage" and "time"; nothing once it has
 * been removed. Key: fields, as text with spaces. */
MPMRT_API mpmrt_status mpmrt_inspect(mpmrt_runtime *runtime, mpmrt_handle simulation, int64_t id,
                                     const mpmrt_entry *settings, const mpmrt_entry **fields);

/* Reading, writing and copying between stages, for the nodes with mass, ordered by x, then y, then
 * z. */
MPMRT_API mpmrt_status mpmrt_grid_read(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                       const char *field, mpmrt_array *rows);
MPMRT_API mpmrt_status mpmrt_grid_write(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                        const char *field, mpmrt_value rows);
MPMRT_API mpmrt_status mpmrt_grid_copy(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                       const char *field, mpmrt_handle *buffer);
MPMRT_API mpmrt_status mpmrt_grid_totals(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                         const mpmrt_entry **totals);

/* Mass (kg), momentum (kg m/s), energies (J) and more. Keys of `filter`: shape, material, body. */
MPMRT_API mpmrt_status mpmrt_totals(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const mpmrt_entry *filter, const mpmrt_entry **totals);
/* The mass (kg) and momentum (kg m/s) gained from each source, and the residual. */
MPMRT_API mpmrt_status mpmrt_ledger(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const mpmrt_entry **gains);
MPMRT_API mpmrt_status mpmrt_health(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const mpmrt_entry **counts);
/* The last substep's errors, iterations and neighbour counts, as far as the solver has them. */
MPMRT_API mpmrt_status mpmrt_diagnostics(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                         const mpmrt_entry **measures);
MPMRT_API mpmrt_status mpmrt_memory(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const mpmrt_entry **bytes);
MPMRT_API mpmrt_status mpmrt_profile(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                     const mpmrt_entry **seconds);

/* A hash of the particles, the colliders' poses and velocities, the air and the nets, as 32
 * hexadecimal digits and a terminating zero. It leaves out parameters, the clock and the ledger. */
enum { MPMRT_HASH_SIZE = 33 };
MPMRT_API mpmrt_status mpmrt_hash(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                  char hash[MPMRT_HASH_SIZE]);

/* ---- Measuring ------------------------------------------------------------------------------- */

/* `operation` is "sum", "min" or "max". Keys: field, or glsl that defines value(Particle p) with
 * params.* and relative_to; and those of mpmrt_totals. Gives one row of doubles, or no row for the
 * least or greatest of no particles. Free it with mpmrt_array_free. */
MPMRT_API mpmrt_status mpmrt_reduce(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const char *operation, const mpmrt_entry *settings,
                                    mpmrt_array *row);
/* A field's smooth value at each point, or NaN where there is no material. Free `rows`. */
MPMRT_API mpmrt_status mpmrt_sample(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const char *field, mpmrt_value points, mpmrt_array *rows);

/* Records fields while the simulation steps. Keys: at (m) or particle; fields, as text with spaces;
 * every (s). A probe's entries are columns, as text with spaces, count and every. */
MPMRT_API mpmrt_status mpmrt_probe_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                          const mpmrt_entry *settings, mpmrt_handle *probe);
/* The rows of doubles from `first` on, which counts from 0. Free them with mpmrt_array_free. */
MPMRT_API mpmrt_status mpmrt_probe_read(mpmrt_runtime *runtime, mpmrt_handle probe, int64_t first,
                                        mpmrt_array *rows);

/* What a ray meets first: as mpmrt_pick, with the `distance` (m). Keys: from (m), direction. */
MPMRT_API mpmrt_status mpmrt_raycast(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                     const mpmrt_entry *ray, const mpmrt_entry **found);

/* ---- Buffers and kernels --------------------------------------------------------------------- */

/* `type` is one of GLSL's, such as "vec3". `contents` is a number of rows of zeros, or an array. */
MPMRT_API mpmrt_status mpmrt_buffer_create(mpmrt_runtime *runtime, const char *type,
                                           mpmrt_value contents, mpmrt_handle *buffer);
/* Free `rows` with mpmrt_array_free. */
MPMRT_API mpmrt_status mpmrt_buffer_read(mpmrt_runtime *runtime, mpmrt_handle buffer,
                                         mpmrt_array *rows);
MPMRT_API mpmrt_status mpmrt_buffer_write(mpmrt_runtime *runtime, mpmrt_handle buffer,
                                          mpmrt_value rows);
/* `row` is an array, or a number for every component. */
MPMRT_API mpmrt_status mpmrt_buffer_fill(mpmrt_runtime *runtime, mpmrt_handle buffer,
                                         mpmrt_value row);
/* Replaces each value with the sum of those before it. */
MPMRT_API mpmrt_status mpmrt_buffer_scan(mpmrt_runtime *runtime, mpmrt_handle buffer);
/* A stable sort in ascending order. The rows of `values`, which may be NULL, move with their keys.
 */
MPMRT_API mpmrt_status mpmrt_buffer_sort(mpmrt_runtime *runtime, mpmrt_handle keys,
                                         const mpmrt_handle *values);
/* `operation` is "sum", "min" or "max". Gives one row of doubles; free it with mpmrt_array_free. */
MPMRT_API mpmrt_status mpmrt_buffer_reduce(mpmrt_runtime *runtime, mpmrt_handle buffer,
                                           const char *operation, mpmrt_array *row);

/* Keys: source, defines.*. Wherever GLSL is given, errors point at the file `origin`, where it
 * begins on `line`. */
MPMRT_API mpmrt_status mpmrt_kernel_create(mpmrt_runtime *runtime, const mpmrt_entry *settings,
                                           mpmrt_handle *kernel);
/* `arguments` has a buffer for each block, and a value for each uniform. */
MPMRT_API mpmrt_status mpmrt_kernel_dispatch(mpmrt_runtime *runtime, mpmrt_handle kernel,
                                             int64_t count, const mpmrt_entry *arguments);

/* GLSL over a simulation's particles, or its nodes. Keys: glsl, when, params.*, buffers.*. */
MPMRT_API mpmrt_status mpmrt_particle_kernel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                                    const mpmrt_entry *settings,
                                                    mpmrt_handle *kernel);
MPMRT_API mpmrt_status mpmrt_grid_kernel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                                const mpmrt_entry *settings, mpmrt_handle *kernel);
/* A quantity whose mean by mass the nodes have in each substep. Keys: name, glsl, params.*. */
MPMRT_API mpmrt_status mpmrt_grid_channel_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                                 const mpmrt_entry *settings,
                                                 mpmrt_handle *channel);
/* Runs a particle kernel or a grid kernel once. */
MPMRT_API mpmrt_status mpmrt_kernel_run(mpmrt_runtime *runtime, mpmrt_handle kernel);

/* ---- Files ----------------------------------------------------------------------------------- */

/* Writes a checkpoint, once all earlier files are written. Key: note, the host's own text. */
MPMRT_API mpmrt_status mpmrt_save(mpmrt_runtime *runtime, mpmrt_handle simulation, const char *path,
                                  const mpmrt_entry *settings);
/* Checks a checkpoint, and gives its time, steps and note. */
MPMRT_API mpmrt_status mpmrt_checkpoint_info(mpmrt_runtime *runtime, const char *path,
                                             const mpmrt_entry **info);

/* Writes a simulation's particles, or a surface, in the format of the path's extension. Keys:
 * fields, as text with spaces; background, which leaves the writing to another thread. */
MPMRT_API mpmrt_status mpmrt_export(mpmrt_runtime *runtime, mpmrt_handle object, const char *path,
                                    const mpmrt_entry *settings);
/* Waits for the files that are being written in the background, and for the programs that a window
 * is compiling. A failure to write is reported by this call, or by the next export, picture or
 * checkpoint. */
MPMRT_API mpmrt_status mpmrt_flush(mpmrt_runtime *runtime);

/* For a host's own files, these fail if mpmrt_confine forbids reading or writing the path, which
 * need not exist. They do not ask the file system for permission. */
MPMRT_API mpmrt_status mpmrt_check_readable(mpmrt_runtime *runtime, const char *path);
MPMRT_API mpmrt_status mpmrt_check_writable(mpmrt_runtime *runtime, const char *path);
/* Makes each missing folder up to the path's last slash. */
MPMRT_API mpmrt_status mpmrt_make_folders(mpmrt_runtime *runtime, const char *path);
/* Writes a file, and makes its folders. A process that is killed meanwhile leaves either the old
 * contents or the new. */
MPMRT_API mpmrt_status mpmrt_write_file(mpmrt_runtime *runtime, const char *path, const void *bytes,
                                        size_t size);

/* A closed mesh around a simulation's particles, or of a collider as it stands. Keys, for a
 * simulation: material, body, spacing; or colliders, for a mesh of all its colliders. */
MPMRT_API mpmrt_status mpmrt_surface_create(mpmrt_runtime *runtime, mpmrt_handle object,
                                            const mpmrt_entry *settings, mpmrt_handle *surface);
/* `part` is "vertices", "normals" or "triangles", which count from 1. Free `rows`. */
MPMRT_API mpmrt_status mpmrt_surface_read(mpmrt_runtime *runtime, mpmrt_handle surface,
                                          const char *part, mpmrt_array *rows);

/* ---- Pictures -------------------------------------------------------------------------------- */

/* Writes a PNG. Keys of `view`: width, height, azimuth, elevation, zoom, target, style, color and
 * range; and background, as for an export. */
MPMRT_API mpmrt_status mpmrt_render(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                    const char *path, const mpmrt_entry *view);
/* What a view shows at a pixel, counted from its top left: the id of a `particle` or of a
 * `collider`, and the `position` (m) on it; or nothing. */
MPMRT_API mpmrt_status mpmrt_pick(mpmrt_runtime *runtime, mpmrt_handle simulation, double x,
                                  double y, const mpmrt_entry *view, const mpmrt_entry **found);
/* Checks the keys of a view without using the GPU, so that a long run can fail before it starts. */
MPMRT_API mpmrt_status mpmrt_view_check(mpmrt_runtime *runtime, const mpmrt_entry *view);

/* Shows a simulation until the window is released. Its entries are those of a view, paused and
 * closed, which the user's mouse and keys set too, and simulation. One may be open at a time. */
MPMRT_API mpmrt_status mpmrt_window_create(mpmrt_runtime *runtime, mpmrt_handle simulation,
                                           const mpmrt_entry *view, mpmrt_handle *window);
/* Handles input and draws the present state, at most 60 times a second. mpmrt_ui.h has the
 * two halves of this call, for a host that adds widgets or mouse tools. */
MPMRT_API mpmrt_status mpmrt_window_draw(mpmrt_runtime *runtime, mpmrt_handle window);

#ifdef __cplusplus
}
#endif
#endif
