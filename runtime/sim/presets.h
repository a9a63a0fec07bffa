/* Named materials. */
#pragma once

#include "base/report.h"

enum { PRESET_VALUES = 10 };

typedef struct preset {
    const char *name, *model;
    double color[3];
    const char *description;
    struct {
        const char *key;
        double value;
    } values[PRESET_VALUES]; /* ends with a NULL key */
} preset;

extern const preset presets[];
extern const size_t preset_count;

/* Each is nested under its name, with the settings that make it. */
void presets_report(report *report);
