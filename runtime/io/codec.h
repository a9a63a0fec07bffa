/* Moves state to and from an archive's entries, so that one function serves to save it, to check
 * what was saved, to load what has been checked, and to hash it. Numbers are stored as doubles. */
#pragma once

#include "base/list.h"
#include "base/params.h"

typedef enum codec_mode { CODEC_SAVE, CODEC_CHECK, CODEC_LOAD, CODEC_HASH } codec_mode;

enum { CODEC_KEY_SIZE = 160 };

typedef struct codec {
    codec_mode mode;
    report *saved;
    const mpmrt_entry *entries;
    const list
        *index; /* of those, from codec_make_index; without one, each look goes through all */
    char prefix[CODEC_KEY_SIZE / 2];
    char fault[CODEC_KEY_SIZE]; /* the first key that is missing or unsound */
    errors *mismatch;     /* when checking: takes the reason why the state is of another scene */
    bool is_snapshot;     /* then parts that were made or removed since stay so */
    bool has_other_parts; /* set by loading, if the simulation's parts are not those saved */
    uint64_t hash;
} codec;

static inline bool codec_is_writing(const codec *codec) {
    return codec->mode == CODEC_SAVE || codec->mode == CODEC_HASH;
}

/* Lists the entries by key. Free the list whatever this returns. */
mpmrt_status codec_make_index(errors *errors, const mpmrt_entry *entries, list *index);

/* Sets what the following keys begin with. */
PRINTF_LIKE(2) void codec_enter(codec *codec, const char *format, ...);

/* The file's value, or one of kind none. */
mpmrt_value codec_find(const codec *codec, const char *name);

/* Whether to carry an entry that the files of an earlier release lack. */
static inline bool codec_has(const codec *codec, const char *name) {
    return codec_is_writing(codec) || codec_find(codec, name).kind;
}

void codec_blame(codec *codec, const char *name);

void codec_numbers(codec *codec, const char *name, double *values, size_t count);

/* These give the file's value when loading, and otherwise `now`. */
double codec_number(codec *codec, const char *name, double now);
int64_t codec_count(codec *codec, const char *name, int64_t now, int64_t most);

/* These give the file's value when checking too, for what decides which keys follow. */
int64_t codec_size(codec *codec, const char *name, int64_t now, int64_t most);
const char *codec_text(codec *codec, const char *name, const char *now);

static inline bool codec_flag(codec *codec, const char *name, bool now) {
    return codec_count(codec, name, now, 1) != 0;
}

/* A run of doubles in a struct. */
typedef struct member {
    const char *name;
    size_t offset, count;
    unsigned flags;
} member;

enum {
    MEMBER_OPTIONAL = 1, /* the files of an earlier release lack it, and then it keeps its value */
    MEMBER_HASHED = 2,   /* it is motion, and not a parameter or a tally */
};

void codec_members(codec *codec, const member *members, size_t count, void *object);

/* An array of floats, such as a copy of a buffer. `flags` may have MEMBER_HASHED. */
void codec_floats(codec *codec, const char *name, float *values, size_t count, unsigned flags);

/* A parameter that the file lacks keeps its value, since a later release may add some. */
void codec_params(codec *codec, param_table table, void *object);

#define CODEC_MOST ((int64_t)1 << 53)
