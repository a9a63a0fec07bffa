/* Named materials. */
#pragma once

#include "base/report.h"

enum { PRESET_VALUES = 16, PRESET_ENTRIES = PRESET_VALUES + 2 };

typedef struct preset {
    const char *name, *model;
    double color[3];
    const char *description;
    double heat[2]; /* its conductivity and heat_capacity */
    struct {
        const char *key;
        double value;
        const char *link;    /* in place of a value: the name of another preset */
    } values[PRESET_VALUES]; /* ends with a NULL key */
} preset;

extern const preset presets[];
extern const size_t preset_count;

/* NULL if there is none. */
const preset *preset_named(const char *name);

/* Writes its colour and values, and gives how many those are. */
size_t preset_entries(const preset *preset, mpmrt_entry entries[PRESET_ENTRIES]);

/* Each is nested under its name, with the settings that make it. */
void presets_report(report *report);
