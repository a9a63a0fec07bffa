#include "io/codec.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void codec_enter(codec *codec, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(codec->prefix, sizeof codec->prefix, format, arguments);
    va_end(arguments);
}

/* Of two with one key, the later counts, as in entries_find. */
static int by_key(const void *a, const void *b) {
    const mpmrt_entry *first = *(const mpmrt_entry *const *)a;
    const mpmrt_entry *second = *(const mpmrt_entry *const *)b;
    int order = strcmp(first->key, second->key);
    return order ? order : (first > second) - (first < second);
}

mpmrt_status codec_make_index(errors *errors, const mpmrt_entry *entries, list *index) {
    *index = (list){0};
    TRY(list_reserve(index, errors));
    for (; entries && entries->key; entries++) {
        TRY(list_reserve(index, errors));
        list_append(index, (void *)entries);
    }
    qsort((void *)index->items, index->count, sizeof *index->items, by_key);
    return MPMRT_OK;
}

static mpmrt_value find_in_index(const list *index, const char *key) {
    mpmrt_value found = {0};
    for (size_t low = 0, high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const mpmrt_entry *entry = index->items[middle];
        int order = strcmp(entry->key, key);
        found = order == 0 ? entry->value : found;
        low = order <= 0 ? middle + 1 : low;
        high = order <= 0 ? high : middle;
    }
    return found;
}

mpmrt_value codec_find(const codec *codec, const char *name) {
    char key[CODEC_KEY_SIZE];
    snprintf(key, sizeof key, "%s%s", codec->prefix, name);
    return codec->index ? find_in_index(codec->index, key) : entries_find(codec->entries, key);
}

void codec_blame(codec *codec, const char *name) {
    if (!codec->fault[0]) {
        snprintf(codec->fault, sizeof codec->fault, "%s%s", codec->prefix, name);
    }
}

/* Saves the values, and gives the file's or, if it has none, those. */
static const void *exchange_array(codec *codec, const char *name, mpmrt_array values) {
    if (codec->mode == CODEC_SAVE) {
        report_at(codec->saved, (mpmrt_value){MPMRT_KIND_ARRAY, .array = values}, "%s%s",
                  codec->prefix, name);
    }
    if (codec_is_writing(codec)) {
        return values.data;
    }
    mpmrt_value found = codec_find(codec, name);
    if (found.kind != MPMRT_KIND_ARRAY || found.array.scalar != values.scalar ||
        found.array.width != 1 || found.array.count != values.count) {
        codec_blame(codec, name);
        return values.data;
    }
    return found.array.data;
}

static const double *exchange(codec *codec, const char *name, const double *values, size_t count) {
    return exchange_array(codec, name, (mpmrt_array){MPMRT_DOUBLE, 1, count, (void *)values});
}

static void add_to_hash(codec *codec, const void *bytes, size_t size, unsigned flags) {
    if (codec->mode == CODEC_HASH && flags & MEMBER_HASHED) {
        codec->hash = XXH3_64bits_withSeed(bytes, size, codec->hash);
    }
}

void codec_floats(codec *codec, const char *name, float *values, size_t count, unsigned flags) {
    const float *found = exchange_array(codec, name, (mpmrt_array){MPMRT_FLOAT, 1, count, values});
    add_to_hash(codec, values, count * sizeof *values, flags);
    if (codec->mode == CODEC_LOAD) {
        memmove(values, found, count * sizeof *values);
    }
}

void codec_numbers(codec *codec, const char *name, double *values, size_t count) {
    const double *found = exchange(codec, name, values, count);
    if (codec->mode == CODEC_LOAD) {
        memmove(values, found, count * sizeof *values);
    }
}

double codec_number(codec *codec, const char *name, double now) {
    codec_numbers(codec, name, &now, 1);
    return now;
}

int64_t codec_size(codec *codec, const char *name, int64_t now, int64_t most) {
    double found = *exchange(codec, name, &(double){(double)now}, 1);
    if (!(found >= 0 && found <= (double)most)) {
        codec_blame(codec, name);
        return 0;
    }
    return (int64_t)found;
}

int64_t codec_count(codec *codec, const char *name, int64_t now, int64_t most) {
    int64_t found = codec_size(codec, name, now, most);
    return codec->mode == CODEC_LOAD ? found : now;
}

const char *codec_text(codec *codec, const char *name, const char *now) {
    if (codec->mode == CODEC_SAVE) {
        report_at(codec->saved, MPMRT_TEXT(now), "%s%s", codec->prefix, name);
    }
    if (codec_is_writing(codec)) {
        return now;
    }
    mpmrt_value found = codec_find(codec, name);
    if (found.kind != MPMRT_KIND_TEXT) {
        codec_blame(codec, name);
        return now;
    }
    return found.text;
}

void codec_members(codec *codec, const member *members, size_t count, void *object) {
    for (const member *member = members; member < members + count; member++) {
        double *values = (double *)((char *)object + member->offset);
        add_to_hash(codec, values, member->count * sizeof *values, member->flags);
        if (!(member->flags & MEMBER_OPTIONAL) || codec_has(codec, member->name)) {
            codec_numbers(codec, member->name, values, member->count);
        }
    }
}

static void serialize_param(codec *codec, const param *param, void *member) {
    bool is_vector = param->type == PARAM_VECTOR || param->type == PARAM_COLOR;
    vector value = is_vector ? *(vector *)member : (vector){.size = 1};
    if (!is_vector) {
        value.at[0] = param->type == PARAM_NUMBER    ? *(double *)member
                      : param->type == PARAM_INTEGER ? (double)*(int64_t *)member
                                                     : *(bool *)member;
    }
    const double *found = exchange(codec, param->name, value.at, (size_t)value.size);
    for (int i = 0; i < value.size; i++) {
        bool is_unset = isnan(found[i]) && param->type == PARAM_NUMBER;
        bool is_limited = param->type == PARAM_NUMBER || param->type == PARAM_VECTOR;
        if (!is_unset && !(is_limited ? param_allows(param, found[i]) : fabs(found[i]) < 0x1p63)) {
            codec_blame(codec, param->name);
        }
    }
    if (codec->mode != CODEC_LOAD) {
        return;
    }
    if (param->type == PARAM_INTEGER) {
        *(int64_t *)member = (int64_t)*found;
    } else if (param->type == PARAM_BOOLEAN) {
        *(bool *)member = *found != 0;
    } else {
        memcpy(member, found, (size_t)value.size * sizeof(double));
    }
}

void codec_params(codec *codec, param_table table, void *object) {
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (codec_has(codec, param->name)) {
            serialize_param(codec, param, (char *)object + param->offset);
        }
    }
}
