/* A parameter is described once, in a table. The table checks what users give, stores it in a
 * struct, and reports it back. */
#pragma once

#include "base/report.h"

typedef enum param_type {
    PARAM_NUMBER,  /* double */
    PARAM_INTEGER, /* int64_t */
    PARAM_BOOLEAN, /* bool */
    PARAM_CHOICE,  /* int, an index into `choices` */
    PARAM_VECTOR,  /* vector; by default, every component is `fallback` */
    PARAM_COLOR,   /* vector of red, green and blue */
    PARAM_GROUP,   /* any keys nested under this one, which the caller reads; nothing is stored */
    PARAM_VALUE,   /* mpmrt_value of one of `kinds`. It borrows what it points to. */
} param_type;

enum {
    PARAM_REQUIRED = 1,
    PARAM_OPTIONAL = 2,   /* if omitted, it is NaN, a vector of size 0, or of kind none */
    PARAM_LIVE = 4,       /* may be assigned after creation */
    PARAM_CLEARABLE = 8,  /* assigning nothing restores the default */
    PARAM_DIRECTION = 16, /* a vector that may not be zero, and is along x by default */
};

typedef struct range {
    double low, high;
    bool above_low; /* `low` itself is excluded */
} range;

// clang-format off
#define ANY {-INFINITY, INFINITY, false}
#define POSITIVE {0, INFINITY, true}
#define NON_NEGATIVE {0, INFINITY, false}
#define RANGE(low, high) {low, high, false}
// clang-format on
#define KIND(name) (1U << MPMRT_KIND_##name)

typedef struct param {
    const char *name;
    param_type type;
    size_t offset;
    double fallback; /* the default */
    range range;
    const char *unit;    /* "" for none */
    const char *meaning; /* for PARAM_VALUE, this completes "<name> must be ..." */
    unsigned flags;
    const char *const *choices; /* ends with NULL */
    unsigned kinds;             /* for PARAM_VALUE, a mask of KIND(...) */
} param;

typedef struct param_table {
    const char *owner; /* what messages call the object */
    const param *params;
    size_t count;
} param_table;

#define PARAM_TABLE(owner, params) ((param_table){owner, params, COUNT_OF(params)})

/* Sets the defaults, then the settings. Vectors must have `dimension` components; 0 means that
 * they need only agree. On failure `object` is partly written. */
mpmrt_status params_create(param_table table, errors *errors, const mpmrt_entry *settings,
                           int dimension, void *object);

/* As params_create, but ignores keys that the table does not have. */
mpmrt_status params_pick(param_table table, errors *errors, const mpmrt_entry *settings,
                         int dimension, void *object);

/* Stores settings in live parameters, and leaves the others alone. On failure `object` is partly
 * written, so pass a copy. */
mpmrt_status params_assign(param_table table, errors *errors, const mpmrt_entry *settings,
                           int dimension, void *object);

/* Refuses settings that assign any of the read-only `names`, a list that ends with NULL. */
mpmrt_status refuse_measured(errors *errors, const mpmrt_entry *settings, const char *const *names);

/* Appends a description of the allowed values to the message. */
void param_append_expected(errors *errors, const param *param, int dimension);

/* Appends a hint to the message if a refused temperature looks as if it is in Celsius. */
void explain_kelvin(errors *errors, double given);

/* NULL if the table has no such parameter. */
const param *param_named(param_table table, const char *name);

bool param_allows(const param *param, double number);

/* Whether two objects have the same values. */
bool params_equal(param_table table, const void *a, const void *b);

void params_report(param_table table, const void *object, report *report);

/* Reports each parameter's default, range, unit and meaning under "<owner>.<group>". `owner` may
 * be "". */
void params_describe(param_table table, const char *owner, const char *group, report *report);

/* Checks and stores one value. */
mpmrt_status param_store(const param *param, errors *errors, mpmrt_value value, int *dimension,
                         void *object);

/* What follows "<group>." in a key, or NULL. */
const char *key_within(const char *key, const char *group);

size_t entries_count(const mpmrt_entry *entries);

/* The last value under `key`, or a value of kind none. */
mpmrt_value entries_find(const mpmrt_entry *entries, const char *key);
