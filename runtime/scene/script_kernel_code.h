/* What a script's kernel or channel consists of, and what its code shows that it does. */
#pragma once

#include "world/field_table.h"
#include "world/user_glsl.h"
#include "world/world.h"

typedef enum script_kernel_scope { OVER_PARTICLES, OVER_NODES, TO_CHANNEL } script_kernel_scope;

enum { MAX_BUFFERS = 8 };

typedef struct script_kernel {
    PART_MEMBERS; /* only a kernel that runs in every substep is listed as a part */
    script_kernel_scope scope;
    int when;
    int slot; /* the lowest that was free, so that a kernel made again reuses compiled shaders */
    bool needs_own_pass, names_velocity;
    int blocks; /* of storage, that its code declares */

    const char *name; /* of a channel */
    bool is_vector;
    list channels; /* the names of those that it uses */

    user_glsl glsl;
    text generated; /* generated/update.glsl */
    text tagged; /* the code, with its tag after each block's name, for a shader that it shares */
    mpmrt_entry buffers[MAX_BUFFERS + 1];
} script_kernel;

/* Fields that need a pass of their own, and so are worked out only for code that names them. */
typedef struct costly_field {
    const char *name, *block;
    field_name field;
} costly_field;

enum { COSTLY_FIELDS = 3 };
extern const costly_field costly_fields[COSTLY_FIELDS];

static inline bool mentions(const script_kernel *script, const char *word) {
    return code_has_word(&script->glsl.code, word);
}

static inline bool assigns(const script_kernel *script, const char *member) {
    return code_assigns(&script->glsl.code, member);
}

int count_blocks(const code *code);

/* Whether the code initialises a variable at its top level. Each particle or node expects to find
 * that value, but in the solver's passes one thread takes many of them in turn. */
bool has_global_variable(const script_kernel *script);

bool needs_own_pass(const script_kernel *script);

/* A node has a channel as `.name`, and a particle as `grid.name`. */
bool uses_channel(const script_kernel *script, const char *name);

/* Fills in `tagged`. */
mpmrt_status tag_blocks(script_kernel *made);

/* Fails, with the kernel's and the particle's names, if any fault has a culprit. */
mpmrt_status script_kernel_blame(const script_kernel *script, const uint32_t *culprits);
