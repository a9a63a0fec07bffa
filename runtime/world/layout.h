/* Where each column of a particle's record lies among its lanes of 16 bytes. */
#pragma once

#include <stdint.h>

#include "base/text.h"
#include "world/system.h"

enum { MAX_COLUMNS = 96, MAX_LANES = 24, LANE_BYTES = 16, COLUMN_NAME_SIZE = 64 };
enum { MAX_COLUMN_WORDS = 9, COLUMN_UNIT_SIZE = 24 };

/* The width of a column that is a vecd or a matd. */
enum { PER_AXIS = 0, PER_ENTRY = -1 };

enum {
    STARTS_LANE = 1, /* columns that change together begin a lane, and share it */

    /* The solver applies the column as an acceleration in each substep, while the uniform
     * applies_<name> is true. The uniform is true unless a system sets it. */
    ACCELERATION = 2,
    STIFF = 4,       /* an acceleration that is fitted to the time step, and so must not limit it */
    NOT_SAVED = 8,   /* checkpoints leave it out, since the last sort gives it */
    NOT_HASHED = 16, /* it affects no later result */
    FROM_ONE = 32,   /* it holds an id less 1, while a checkpoint holds the id */
};

/* A column that particles can have. */
typedef struct column_def {
    const char *name;
    const char *type; /* in GLSL: made of uint or of float */
    int words;
    unsigned flags;
} column_def;

typedef struct column {
    char name[COLUMN_NAME_SIZE];
    const char *type;
    int first_word, words;
    unsigned flags;

    /* For a script's own field. Its words are stored XOR those of its default, so that a new
     * particle, whose words are zero, has the default. */
    uint32_t default_words[MAX_COLUMN_WORDS];
    char unit[COLUMN_UNIT_SIZE];
} column;

typedef struct layout {
    system_list systems; /* these define further columns */
    int dimension;
    column columns[MAX_COLUMNS];
    int column_count, words;
    bool is_full; /* a column found no room, or its name taken: see layout_check */
} layout;

/* The columns that every particle has. What a fluid touches in each substep shares one lane. */
layout layout_basic(system_list systems, int dimension);

/* Adds a column unless it is there, and gives false for a name that no column can have. Its words
 * are zero until written, so columns must take zero as their default. */
bool layout_add(layout *layout, const char *name);

/* Adds a column that the layout lacks, at the next free word. */
void layout_add_column(layout *layout, const column *added);

/* Refuses a layout whose columns do not fit, or that has two fields of one name. */
mpmrt_status layout_check(const layout *layout, errors *errors);

/* The column `body` holds an id less 1, so the first body does not need it. */
static inline void layout_add_body(layout *layout, uint32_t body) {
    if (body > 1) {
        layout_add(layout, "body");
    }
}

/* Adds the columns for particles whose mass, volume or depth is their own. */
void layout_add_sizes(layout *layout);

/* Whether any column has one of these flags. */
bool layout_has_flag(const layout *layout, unsigned flags);

/* NULL if the layout has no such column. */
const column *layout_column(const layout *layout, const char *name);

static inline bool layout_has(const layout *layout, const char *name) {
    return layout_column(layout, name);
}

/* Whether a column holds each particle's own value of a component of a parameter. */
bool column_varies(const column *column);

/* Adds the column of a model's state, unless another model has a state of that name. */
void layout_add_state(layout *layout, const char *name);

/* The name of the state in a column, or NULL if it holds something else. */
const char *layout_state(const layout *layout, int column);

/* The column for a script's own field, with the type and the width of `type`. */
column own_column(const char *field, column_def type, int dimension);

/* The name of the script's own field that a column of this name holds, or NULL. */
const char *own_field_in(const char *column);

static inline const char *column_own(const column *column) {
    return own_field_in(column->name);
}

static inline const char *layout_own(const layout *layout, int column) {
    return column_own(&layout->columns[column]);
}

typedef struct column_name {
    char chars[COLUMN_NAME_SIZE];
} column_name;

/* The column with each particle's own value of a component of a parameter. */
column_name varied_column(const char *parameter, int component);

/* The parameter whose first component is in a column, or NULL if it holds something else. */
const char *layout_varied(const layout *layout, int column);

static inline bool layout_varies(const layout *layout, const char *parameter) {
    return layout_has(layout, varied_column(parameter, 0).chars);
}

static inline int layout_lanes(const layout *layout) {
    return (layout->words + 3) / 4;
}

/* Writes generated/layout.glsl, for lanes that are stored `lanes_per_bank` to a buffer. */
void layout_write_glsl(const layout *layout, int lanes_per_bank, text *glsl);
