/* Finds presets, and turns them into settings. */
#include <string.h>

#include "constitutive/presets.h"

const preset *preset_named(const char *name) {
    for (const preset *preset = presets; preset < presets + preset_count; preset++) {
        if (strcmp(preset->name, name) == 0) {
            return preset;
        }
    }
    return NULL;
}

size_t preset_entries(const preset *preset, mpmrt_entry entries[PRESET_ENTRIES]) {
    size_t count = 0;
    entries[count++] =
        (mpmrt_entry){"color", MPMRT_ARRAY(MPMRT_DOUBLE, 1, 3, (void *)preset->color)};
    entries[count++] = (mpmrt_entry){"conductivity", MPMRT_NUMBER(preset->heat[0])};
    entries[count++] = (mpmrt_entry){"heat_capacity", MPMRT_NUMBER(preset->heat[1])};
    for (int i = 0; preset->values[i].key; i++) {
        const char *link = preset->values[i].link;
        entries[count++] = (mpmrt_entry){
            preset->values[i].key, link ? MPMRT_TEXT(link) : MPMRT_NUMBER(preset->values[i].value)};
    }
    return count;
}

void presets_report(report *report) {
    for (const preset *preset = presets; preset < presets + preset_count; preset++) {
        const char *name = preset->name;
        mpmrt_entry entries[PRESET_ENTRIES];
        report_at(report, MPMRT_TEXT(name), "%s.name", name);
        report_at(report, MPMRT_TEXT(preset->description), "%s.description", name);
        report_at(report, MPMRT_TEXT(preset->model), "%s.model", name);
        for (size_t i = 0, count = preset_entries(preset, entries); i < count; i++) {
            report_at(report, entries[i].value, "%s.%s", name, entries[i].key);
        }
    }
}
