#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/grow.h"
#include "base/spelling.h"

void report_clear(report *report) {
    list_free(&report->copies, free);
    free(report->entries);
    *report = (struct report){0};
}

static void *keep_copy(report *report, const void *data, size_t size) {
    errors ignored;
    void *copy = list_reserve(&report->copies, &ignored) ? NULL : malloc(size + 1);
    if (!copy) {
        report->failed = true;
        return NULL;
    }
    list_append(&report->copies, copy);
    return memcpy(copy, data, size);
}

void report_add(report *report, const char *key, mpmrt_value value) {
    size_t needed = report->count + 2; /* with the terminator */
    mpmrt_entry *entries = grow(report->entries, sizeof *entries, needed, &report->capacity);
    report->entries = entries ? entries : report->entries;
    report->failed |= !entries;
    if (value.kind == MPMRT_KIND_TEXT) {
        value.text = keep_copy(report, value.text, strlen(value.text) + 1);
    } else if (value.kind == MPMRT_KIND_ARRAY) {
        size_t size = value.array.count * array_row_size(&value.array);
        value.array.data = keep_copy(report, value.array.data, size);
    }
    key = keep_copy(report, key, strlen(key) + 1);
    if (!report->failed) {
        report->entries[report->count++] = (mpmrt_entry){key, value};
    }
}

void report_vector(report *report, const char *key, vector value) {
    report_add(report, key, MPMRT_ARRAY(MPMRT_DOUBLE, 1, (size_t)value.size, value.at));
}

void report_at(report *report, mpmrt_value value, const char *format, ...) {
    char key[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key, sizeof key, format, arguments);
    va_end(arguments);
    report_add(report, key, value);
}

void report_replace(report *report, const char *key, double number) {
    for (size_t i = 0; i < report->count; i++) {
        if (strcmp(report->entries[i].key, key) == 0) {
            report->entries[i].value = MPMRT_NUMBER(number);
        }
    }
}

static bool is_under(const char *key, const char *parent) {
    size_t length = strlen(parent);
    return strncmp(key, parent, length) == 0 && (key[length] == '\0' || key[length] == '.');
}

mpmrt_status report_select(report *report, errors *errors, const char *what, const char *key) {
    size_t kept = 0;
    for (size_t i = 0; i < report->count; i++) {
        if (is_under(report->entries[i].key, key)) {
            report->entries[kept++] = report->entries[i];
        }
    }
    if (kept == 0 && !report->failed) {
        spelling_find(errors, what, key, report->entries, report->count, sizeof(mpmrt_entry));
        return MPMRT_ERROR_ARGUMENT;
    }
    report->count = kept;
    return MPMRT_OK;
}

mpmrt_status report_finish(report *report, errors *errors, const mpmrt_entry **entries) {
    static const mpmrt_entry end = {0};
    if (!entries) {
        return REFUSE(errors, "the pointer for the result is NULL");
    }
    if (report->failed) {
        return OUT_OF_MEMORY(errors);
    }
    if (report->entries) {
        report->entries[report->count] = end;
    }
    *entries = report->entries ? report->entries : &end;
    return MPMRT_OK;
}
