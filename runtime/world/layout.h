/* Where each column of a particle's record lies among its lanes of 16 bytes. */
#pragma once

#include <stdint.h>

#include "base/text.h"

enum { MAX_COLUMNS = 96, MAX_LANES = 24, LANE_BYTES = 16, COLUMN_NAME_SIZE = 64 };

typedef struct column {
    char name[COLUMN_NAME_SIZE];
    const char *type; /* in GLSL: made of uint or of float */
    int first_word, words;
} column;

typedef struct layout {
    column columns[MAX_COLUMNS];
    int column_count, words;
    bool is_full; /* a column found no room */
} layout;

/* The columns that every particle has. What a fluid touches in each substep shares one lane. */
layout layout_basic(int dimension);

/* Adds a column unless it is there, and gives false for a name that no column can have. Its words
 * are zero until written, so columns must take zero as their default. Those that change together
 * start a lane, and share it. */
bool layout_add(layout *layout, const char *name, int dimension);

/* The column holds a body's id less 1, so the first body needs none. */
static inline void layout_add_body(layout *layout, uint32_t body) {
    if (body > 1) {
        layout_add(layout, "body", 1);
    }
}

/* NULL if there is none. */
const column *layout_column(const layout *layout, const char *name);

static inline bool layout_has(const layout *layout, const char *name) {
    return layout_column(layout, name);
}

/* Whether it holds a component of a parameter. */
bool column_varies(const column *column);

/* Adds the column of a model's state, unless another model has a state of that name. */
void layout_add_state(layout *layout, const char *name);

/* The name of the state in a column, or NULL if it holds something else. */
const char *layout_state(const layout *layout, int column);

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
