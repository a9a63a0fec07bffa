#include "base/params.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/spelling.h"

mpmrt_value entries_find(const mpmrt_entry *entries, const char *key) {
    mpmrt_value found = {0};
    for (; entries && entries->key; entries++) {
        if (strcmp(entries->key, key) == 0) {
            found = entries->value;
        }
    }
    return found;
}

const char *key_within(const char *key, const char *group) {
    size_t length = strlen(group);
    return strncmp(key, group, length) == 0 && key[length] == '.' ? key + length + 1 : NULL;
}

size_t entries_count(const mpmrt_entry *entries) {
    size_t count = 0;
    while (entries && entries[count].key) {
        count++;
    }
    return count;
}

/* ---- Messages -------------------------------------------------------------------------------- */

static void append_range(errors *errors, const param *param) {
    range range = param->range;
    if (isfinite(range.low) && isfinite(range.high)) {
        errors_append(errors,
                      range.above_low ? " above %.10g, up to %.10g" : " from %.10g to %.10g",
                      range.low, range.high);
    } else if (isfinite(range.low)) {
        errors_append(errors, range.above_low ? " greater than %g" : " of at least %g", range.low);
    } else if (param->unit[0]) {
        errors_append(errors, " in");
    }
    errors_append(errors, "%s%s", param->unit[0] ? " " : "", param->unit);
}

void param_append_expected(errors *errors, const param *param, int dimension) {
    switch (param->type) {
    case PARAM_NUMBER:
    case PARAM_INTEGER:
        errors_append(errors, param->type == PARAM_NUMBER ? "a finite number" : "a whole number");
        append_range(errors, param);
        break;
    case PARAM_BOOLEAN:
        errors_append(errors, "true or false");
        break;
    case PARAM_CHOICE:
        for (const char *const *choice = param->choices; *choice; choice++) {
            errors_append(errors, "%s'%s'", choice == param->choices ? "one of " : ", ", *choice);
        }
        break;
    case PARAM_VECTOR:
        errors_append(errors, "a vector of %s finite numbers",
                      dimension ? (dimension == 2 ? "2" : "3") : "2 or 3");
        append_range(errors, param);
        errors_append(errors, "%s", param->flags & PARAM_DIRECTION ? ", not all 0" : "");
        break;
    case PARAM_COLOR:
        errors_append(errors, "red, green and blue, each from 0 to 1");
        break;
    case PARAM_GROUP:
    case PARAM_VALUE:
        errors_append(errors, "%s", param->meaning);
        break;
    }
}

static void append_number(errors *errors, const char *before, double number) {
    errors_append(errors, isnan(number) ? "%sNaN" : "%s%.10g", before, number);
}

static void append_given(errors *errors, mpmrt_value value) {
    static const char *const nouns[] = {[MPMRT_KIND_NONE] = "nothing",
                                        [MPMRT_KIND_HANDLE] = "an object",
                                        [MPMRT_KIND_FUNCTION] = "a function"};
    const mpmrt_array *array = &value.array;
    if (value.kind == MPMRT_KIND_BOOLEAN) {
        errors_append(errors, value.boolean ? "true" : "false");
    } else if (value.kind == MPMRT_KIND_NUMBER) {
        append_number(errors, "", value.number);
    } else if (value.kind == MPMRT_KIND_TEXT) {
        errors_append(errors, "the string '%s'", value.text);
    } else if (value.kind != MPMRT_KIND_ARRAY) {
        errors_append(errors, "%s", nouns[value.kind]);
    } else if (array->width != 1 || array->count == 0 || array->count > 4) {
        errors_append(errors, "a list of %zu rows", array->count);
    } else {
        for (size_t i = 0; i < array->count; i++) {
            append_number(errors, i ? ", " : "{ ", array_get(array, i, 0));
        }
        errors_append(errors, " }");
    }
}

void explain_kelvin(errors *errors, double given) {
    const double FREEZING = 273.15;
    if (given <= 0) {
        errors_append(errors, ": temperatures are in kelvin");
    }
    if (given <= 0 && given > -FREEZING) {
        errors_append(errors, ", and %g C is %g K", given, given + FREEZING);
    }
}

/* ---- One value ------------------------------------------------------------------------------- */

/* The GPU works in floats, so a number must be finite there too. */
static bool in_range(range range, double number) {
    return fabs(number) <= FLT_MAX && number <= range.high &&
           (range.above_low ? number > range.low : number >= range.low);
}

static bool store_vector(range range, mpmrt_value value, int size, vector *stored) {
    const mpmrt_array *array = &value.array;
    if (value.kind != MPMRT_KIND_ARRAY || array->width != 1 || array->count < 2 ||
        array->count > 3 || (size && array->count != (size_t)size)) {
        return false;
    }
    *stored = (vector){.size = (int)array->count};
    for (int i = 0; i < stored->size; i++) {
        stored->at[i] = array_get(array, (size_t)i, 0);
        if (!in_range(range, stored->at[i])) {
            return false;
        }
    }
    return true;
}

static bool store(const param *param, mpmrt_value value, int dimension, void *member) {
    bool is_number = value.kind == MPMRT_KIND_NUMBER && in_range(param->range, value.number);
    switch (param->type) {
    case PARAM_NUMBER:
        *(double *)member = is_number ? value.number : 0;
        return is_number;
    case PARAM_INTEGER:
        is_number = is_number && value.number == floor(value.number) && fabs(value.number) < 0x1p63;
        *(int64_t *)member = is_number ? (int64_t)value.number : 0;
        return is_number;
    case PARAM_BOOLEAN:
        *(bool *)member = value.kind == MPMRT_KIND_BOOLEAN && value.boolean;
        return value.kind == MPMRT_KIND_BOOLEAN;
    case PARAM_VECTOR:
        return store_vector(param->range, value, dimension, member) &&
               (!(param->flags & PARAM_DIRECTION) || vector_length(*(vector *)member) > 1e-15);
    case PARAM_COLOR:
        return store_vector((range)RANGE(0, 1), value, 3, member);
    case PARAM_VALUE:
        *(mpmrt_value *)member = value;
        return param->kinds & (1U << value.kind);
    case PARAM_GROUP:
        return value.kind == MPMRT_KIND_ARRAY && value.array.count == 0;
    default:
        return false;
    }
}

static bool is_well_formed(mpmrt_value value) {
    const mpmrt_array *array = &value.array;
    switch (value.kind) {
    case MPMRT_KIND_TEXT:
        return value.text;
    case MPMRT_KIND_FUNCTION:
        return value.function.call;
    case MPMRT_KIND_ARRAY:
        return array->scalar <= MPMRT_UINT && array->width > 0 && (array->data || !array->count);
    default:
        return value.kind <= MPMRT_KIND_FUNCTION;
    }
}

mpmrt_status param_store(const param *param, errors *errors, mpmrt_value value, int *dimension,
                         void *object) {
    void *member = (char *)object + param->offset;
    if (!is_well_formed(value)) {
        return REFUSE(errors, "%s is not a well-formed mpmrt_value", param->name);
    }
    if (value.kind == MPMRT_KIND_INTEGER) {
        value = MPMRT_NUMBER((double)value.integer);
    }
    if (param->type == PARAM_CHOICE && value.kind == MPMRT_KIND_TEXT) {
        size_t count = 0;
        while (param->choices[count]) {
            count++;
        }
        int *choice = member;
        *choice =
            spelling_find(errors, param->name, value.text, param->choices, count, sizeof(char *));
        return *choice < 0 ? MPMRT_ERROR_ARGUMENT : MPMRT_OK;
    }
    if (!store(param, value, *dimension, member)) {
        errors_set(errors, "%s must be ", param->name);
        param_append_expected(errors, param, *dimension);
        errors_append(errors, ", but is ");
        append_given(errors, value);
        if (value.kind == MPMRT_KIND_NUMBER && param->unit && strcmp(param->unit, "K") == 0) {
            explain_kelvin(errors, value.number);
        }
        return MPMRT_ERROR_ARGUMENT;
    }
    if (param->type == PARAM_VECTOR) {
        *dimension = ((vector *)member)->size;
    }
    return MPMRT_OK;
}

static void store_default(const param *param, int dimension, void *object) {
    void *member = (char *)object + param->offset;
    bool absent = param->flags & (PARAM_OPTIONAL | PARAM_REQUIRED);
    double x = param->fallback;
    switch (param->type) {
    case PARAM_NUMBER:
        *(double *)member = absent ? NAN : x;
        break;
    case PARAM_INTEGER:
        *(int64_t *)member = (int64_t)x;
        break;
    case PARAM_BOOLEAN:
        *(bool *)member = x != 0;
        break;
    case PARAM_CHOICE:
        *(int *)member = (int)x;
        break;
    case PARAM_VECTOR:
    case PARAM_COLOR:
        dimension = param->type == PARAM_COLOR ? 3 : dimension;
        *(vector *)member =
            absent ? (vector){0} : (vector){{x, x, dimension > 2 ? x : 0}, dimension};
        ((vector *)member)->at[0] += (param->flags & PARAM_DIRECTION) != 0;
        break;
    case PARAM_VALUE:
        *(mpmrt_value *)member = (mpmrt_value){0};
        break;
    case PARAM_GROUP:
        break;
    }
}

/* ---- Tables ---------------------------------------------------------------------------------- */

/* Lua cannot tell an empty list from an empty table, so an empty list may stand for nested keys. */
static bool is_empty_group(param_table table, const char *key, mpmrt_value value) {
    bool is_empty = value.kind == MPMRT_KIND_ARRAY && value.array.count == 0;
    for (size_t i = 0; is_empty && i < table.count; i++) {
        if (key_within(table.params[i].name, key)) {
            return true;
        }
    }
    return false;
}

/* Replaces the message if `key` was given a plain value, but takes nested keys. */
static void explain_nesting(param_table table, errors *errors, const char *key) {
    bool explained = false;
    for (size_t i = 0; i < table.count; i++) {
        const char *name = table.params[i].name;
        if (key_within(name, key)) {
            if (!explained) {
                errors_set(errors, "%s must be a table with the keys", key);
            }
            errors_append(errors, "%s %s", explained ? "," : "", name + strlen(key) + 1);
            explained = true;
        }
    }
}

static const param *find(param_table table, errors *errors, const char *key) {
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (param->type == PARAM_GROUP && key_within(key, param->name)) {
            return param;
        }
    }
    char what[96];
    snprintf(what, sizeof what, "%s key", table.owner);
    int index = spelling_find(errors, what, key, table.params, table.count, sizeof(param));
    if (index < 0) {
        explain_nesting(table, errors, key);
        return NULL;
    }
    return &table.params[index];
}

mpmrt_status params_create(param_table table, errors *errors, const mpmrt_entry *settings,
                           int dimension, void *object) {
    for (const mpmrt_entry *entry = settings; entry && entry->key; entry++) {
        if (!is_empty_group(table, entry->key, entry->value) && !find(table, errors, entry->key)) {
            return MPMRT_ERROR_ARGUMENT;
        }
    }
    return params_pick(table, errors, settings, dimension, object);
}

mpmrt_status params_pick(param_table table, errors *errors, const mpmrt_entry *settings,
                         int dimension, void *object) {
    /* Follow the table's order, so that the same mistake always gives the same message. */
    for (const param *param = table.params; param < table.params + table.count; param++) {
        mpmrt_value value = entries_find(settings, param->name);
        if (value.kind != MPMRT_KIND_NONE && !is_empty_group(table, param->name, value)) {
            TRY(param_store(param, errors, value, &dimension, object));
        } else if (param->flags & PARAM_REQUIRED) {
            errors_set(errors, "%s needs %s: ", table.owner, param->name);
            param_append_expected(errors, param, dimension);
            return MPMRT_ERROR_ARGUMENT;
        } else {
            store_default(param, dimension, object);
        }
    }
    return MPMRT_OK;
}

mpmrt_status params_assign(param_table table, errors *errors, const mpmrt_entry *settings,
                           int dimension, void *object) {
    for (; settings && settings->key; settings++) {
        const param *param = find(table, errors, settings->key);
        if (!param) {
            return MPMRT_ERROR_ARGUMENT;
        }
        if (!(param->flags & PARAM_LIVE)) {
            return REFUSE(errors, "%s cannot be assigned: it is fixed when the %s is made",
                          param->name, table.owner);
        }
        if (settings->value.kind == MPMRT_KIND_NONE && (param->flags & PARAM_CLEARABLE)) {
            store_default(param, dimension, object);
        } else {
            TRY(param_store(param, errors, settings->value, &dimension, object));
        }
    }
    return MPMRT_OK;
}

mpmrt_status refuse_measured(errors *errors, const mpmrt_entry *settings,
                             const char *const *names) {
    for (; *names; names++) {
        if (entries_find(settings, *names).kind != MPMRT_KIND_NONE) {
            return REFUSE(errors, "%s can be read, but not assigned", *names);
        }
    }
    return MPMRT_OK;
}

static mpmrt_value stored_value(const param *param, const void *object) {
    const void *member = (const char *)object + param->offset;
    const vector *vector = member;
    switch (param->type) {
    case PARAM_NUMBER:
        return isnan(*(const double *)member) ? (mpmrt_value){0}
                                              : MPMRT_NUMBER(*(const double *)member);
    case PARAM_INTEGER:
        return MPMRT_INTEGER(*(const int64_t *)member);
    case PARAM_BOOLEAN:
        return MPMRT_BOOLEAN(*(const bool *)member);
    case PARAM_CHOICE:
        return MPMRT_TEXT(param->choices[*(const int *)member]);
    case PARAM_VECTOR:
    case PARAM_COLOR:
        return vector->size ? MPMRT_ARRAY(MPMRT_DOUBLE, 1, (size_t)vector->size, (void *)vector->at)
                            : (mpmrt_value){0};
    default:
        return (mpmrt_value){0};
    }
}

/* Compares two results of stored_value for one parameter. */
static bool is_same(mpmrt_value a, mpmrt_value b) {
    if (a.kind != b.kind) {
        return false;
    }
    switch (a.kind) {
    case MPMRT_KIND_BOOLEAN:
        return a.boolean == b.boolean;
    case MPMRT_KIND_INTEGER:
        return a.integer == b.integer;
    case MPMRT_KIND_NUMBER:
        return a.number == b.number;
    case MPMRT_KIND_TEXT:
        return strcmp(a.text, b.text) == 0;
    case MPMRT_KIND_ARRAY:
        return a.array.count == b.array.count &&
               memcmp(a.array.data, b.array.data, a.array.count * sizeof(double)) == 0;
    default:
        return true;
    }
}

const param *param_named(param_table table, const char *name) {
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (strcmp(param->name, name) == 0) {
            return param;
        }
    }
    return NULL;
}

bool param_allows(const param *param, double number) {
    return in_range(param->range, number);
}

bool params_equal(param_table table, const void *a, const void *b) {
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (!is_same(stored_value(param, a), stored_value(param, b))) {
            return false;
        }
    }
    return true;
}

void params_report(param_table table, const void *object, report *report) {
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (param->type < PARAM_GROUP) { /* later types store only borrowed data, if any */
            report_add(report, param->name, stored_value(param, object));
        }
    }
}

void params_describe(param_table table, const char *owner, const char *group, report *report) {
    for (const param *param = table.params; param < table.params + table.count; param++) {
        double x = param->fallback;
        const mpmrt_entry entries[] = {
            {"default", param->flags & PARAM_DIRECTION ? MPMRT_VECTOR(1, 0, 0)
                        : param->type == PARAM_COLOR   ? MPMRT_VECTOR(x, x, x)
                                                       : MPMRT_NUMBER(x)},
            {"unit", MPMRT_TEXT(param->unit ? param->unit : "")},
            {"meaning", MPMRT_TEXT(param->meaning ? param->meaning : "")},
            {"range.min", MPMRT_NUMBER(param->range.low)},
            {"range.max", MPMRT_NUMBER(param->range.high)},
            {"range.excludes_min", MPMRT_BOOLEAN(param->range.above_low)},
        };
        bool lacks_default = param->flags & (PARAM_OPTIONAL | PARAM_REQUIRED);
        for (size_t i = lacks_default; i < COUNT_OF(entries); i++) {
            report_at(report, entries[i].value, "%s%s%s.%s.%s", owner, owner[0] ? "." : "", group,
                      param->name, entries[i].key);
        }
    }
}
