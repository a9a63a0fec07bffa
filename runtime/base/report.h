/* Builds the list of entries that an API call returns. A report copies every key and value. */
#pragma once

#include "base/list.h"
#include "base/vector.h"

typedef struct report {
    mpmrt_entry *entries;
    size_t count, capacity;
    list copies;
    bool failed; /* memory ran out; report_finish says so */
} report;

void report_clear(report *report);
void report_add(report *report, const char *key, mpmrt_value value);
void report_vector(report *report, const char *key, vector value);

/* As report_add, with a key that is formatted as by printf. */
PRINTF_LIKE(3) void report_at(report *report, mpmrt_value value, const char *format, ...);

/* Changes the value of an existing entry. */
void report_replace(report *report, const char *key, double number);

/* Keeps only `key` and what is nested under it; refuses a key that matches nothing. */
mpmrt_status report_select(report *report, errors *errors, const char *what, const char *key);

/* Terminates the entries, and points `entries` at them. They last until report_clear. */
mpmrt_status report_finish(report *report, errors *errors, const mpmrt_entry **entries);
