/* A system is one thing that a simulation can have: its materials, its colliders, or a kind of
 * physics such as heat. The world knows each system only by its table of hooks, and api/systems.c
 * lists them all. docs/developing.md has a worked example. */
#pragma once

#include "gpu/kernel.h"
#include "io/codec.h"
#include "world/solver.h"

typedef struct system_class system_class;
struct layout;
struct program;
struct settings;

enum { MAX_SYSTEMS = 24 };

/* What a world holds for one system. A system's own struct begins with this. */
typedef struct system_state {
    const system_class *class;
    world *world;
    list parts; /* that the script has made and not removed */
    int64_t parts_made;
} system_state;

/* A part is an object that a script makes and may remove, such as a force or a heater. Its struct
 * begins with these members. */
#define PART_MEMBERS                                                                               \
    world *world;                                                                                  \
    int64_t serial /* how many parts of its class were made before it */

struct part {
    PART_MEMBERS;
};

typedef struct part_class {
    const char *noun, *plural; /* a checkpoint has a part under <plural>.<serial + 1> */
    const struct object_class *object;
    void (*free)(void *part);

    /* Tells apart unlike parts that have the same serial. NULL if all parts are alike. */
    const char *(*kind_of)(const void *part);

    /* Saves, checks, loads or hashes a part, as the codec says. */
    mpmrt_status (*serialize)(codec *codec, void *part);

    /* Resets a part that is newer than the state that is being restored. It may be NULL. */
    void (*rewind)(void *part);

    /* Replaces the hooks above for parts that the world holds itself, such as colliders. Counts the
     * parts that have been made, with or without those that no script asked for. */
    int64_t (*count_made)(const world *world, bool by_script);

    bool fills_domain; /* a part may add matter anywhere, so pictures show the whole domain */
} part_class;

/* A system can add members to three of the core's structs. */
typedef enum extension_kind {
    OF_SETTINGS,
    OF_MATERIAL_VALUES, /* these are copied, softened and saved with a material's parameters */
    OF_MATERIAL,        /* these follow from the values, and are not saved */
    EXTENSION_KINDS
} extension_kind;

typedef struct extension {
    extension_kind kind;
    size_t size;        /* of the struct that holds the members */
    param_table params; /* the members that scripts set, with offsets into that struct */
} extension;

/* The room in a core struct for all systems' extensions. */
typedef struct extension_block {
    double words[48];
} extension_block;

enum { MAX_EXTENSION_PARAMS = 64 };

/* What a system adds to a picture. */
typedef struct overlay {
    int field_lines;      /* how many lines the view asks for */
    const buffer *glyphs; /* see world/glyph_shared.h */
    size_t glyph_count;

    /* NULL, or binds the GLSL that the system has written to GENERATED_SMOKE. */
    void (*bind_smoke)(const world *world, kernel *kernel);
} overlay;

/* Only the name is required. Hooks are called in the order of the list of systems. */
struct system_class {
    const char *name;

    /* ---- Data ---- */
    size_t size; /* of the system's state, if that is more than a system_state */
    const extension *extensions[EXTENSION_KINDS];
    const struct column_def *columns; /* that the system may add; ends with {0} */
    const part_class *parts;
    const struct material_hooks *materials;
    void (*init)(system_state *system);
    void (*free)(system_state *system);

    /* ---- The scene ---- */

    /* Checks and completes its settings, once the given entries have been stored in them. */
    mpmrt_status (*check_settings)(struct settings *settings, errors *errors,
                                   const mpmrt_entry *entries);

    /* Prepares for settings that the world is about to take, or has been made with. */
    mpmrt_status (*apply_settings)(system_state *system, const struct settings *next);

    /* Adds the columns that its parts, or the columns already in the layout, call for. */
    void (*add_columns)(const system_state *system, struct layout *layout);

    /* Works out the values that follow from the scene, before they are read. */
    mpmrt_status (*refresh)(system_state *system);

    /* ---- Shaders ---- */
    mpmrt_status (*write_glsl)(system_state *system, struct program *program);

    /* NULL while it exerts no force, or else GLSL that defines
     * `vecd <name>_acceleration(Subject s, float t)`. Reset the program when the answer changes. */
    const char *(*acceleration)(const system_state *system);

    /* Offers its buffers and uniforms to any of the world's kernels. */
    mpmrt_status (*bind)(system_state *system, kernel *kernel);

    /* Calls world_request for each kernel that it expects the next frame's substeps to run, so that
     * they compile in parallel. It may be called in the middle of a step, and changes nothing. */
    void (*request_kernels)(const system_state *system);

    /* ---- Stepping. These run between batches of substeps, which a solver takes without waiting
     * for the GPU. ---- */
    double (*max_dt)(const system_state *system);
    mpmrt_status (*before_substeps)(system_state *system);

    /* How many of these substeps the solver may take before this system must run again. */
    int64_t (*max_substeps)(const system_state *system, substeps next);
    void (*tick)(system_state *system, substeps taken);

    /* Catches up with the clock if it is due to, or if it `must_sync`. */
    mpmrt_status (*after_substeps)(system_state *system, bool must_sync);

    /* ---- State ---- */

    /* Saves, checks, loads or hashes the system's state. Its parts have been done already. */
    mpmrt_status (*serialize)(system_state *system, codec *codec);

    /* Runs once all systems have been loaded. */
    mpmrt_status (*restored)(system_state *system);

    /* Fills in the overlay, and changes no result. */
    mpmrt_status (*draw)(system_state *system, overlay *overlay);
};

/* A list of system classes, which ends with NULL. */
typedef const system_class *const *system_list;

/* The index of the system with that name, which must be in the list. */
size_t system_index(system_list systems, const char *name);

/* Refuses a list whose extensions do not fit their blocks. */
mpmrt_status systems_check(system_list systems, errors *errors);

/* The struct of one extension, within a block of its kind. */
void *extension_in(const extension_block *block, system_list systems, const extension *wanted);

/* Copies the parameters of all extensions of a kind, for a struct that has their block at
 * `block_offset`. Returns how many there are. */
size_t extensions_list_params(system_list systems, extension_kind kind, size_t block_offset,
                              param *all);

/* Adds a part to its system, once list_reserve has made room for it. */
void system_add_part(system_state *system, void *added);

/* How many parts of a class the saved world had made. It changes the codec's prefix. */
int64_t parts_made_in(codec *codec, const char *plural);

/* Refuses a world that lacks a saved part, with the reason in the codec's mismatch. */
mpmrt_status refuse_lacking(const codec *codec, const char *noun);
