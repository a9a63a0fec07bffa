/* Presets are materials with a name and handbook values. presets.c has their table. */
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

/* NULL if no preset has the name. */
const preset *preset_named(const char *name);

/* Writes the preset's colour and values as settings, and returns how many there are. */
size_t preset_entries(const preset *preset, mpmrt_entry entries[PRESET_ENTRIES]);

/* Nests each preset's settings under its name. */
void presets_report(report *report);
