#include "sim/presets.h"

// clang-format off
const preset presets[] = {
    {"water", "fluid", "Water at 20 C, softened to about 1% compression (really 2.2 GPa).",
     {0.16, 0.47, 0.86}, {{"density", 1000}, {"viscosity", 1e-3}}},
    {"oil", "fluid", "Olive oil at 20 C, softened to about 1% compression (really 1.6 GPa).",
     {0.74, 0.70, 0.18}, {{"density", 915}, {"viscosity", 0.084}}},
    {"honey", "fluid", "Runny honey at 20 C, softened to about 1% compression.",
     {0.90, 0.56, 0.10}, {{"density", 1420}, {"viscosity", 10}}},
    {"jelly", "elastic", "Firm gelatin, with a Poisson's ratio of 0.4 (really near 0.5).",
     {0.88, 0.22, 0.33}, {{"density", 1050}, {"youngs_modulus", 3e4}, {"poisson_ratio", 0.4}}},
    {"rubber", "neo_hookean", "Soft rubber, with a Poisson's ratio of 0.45 (really near 0.5).",
     {0.27, 0.28, 0.31}, {{"density", 1100}, {"youngs_modulus", 1e6}, {"poisson_ratio", 0.45}}},
};
// clang-format on

const size_t preset_count = sizeof presets / sizeof presets[0];

void presets_report(report *report) {
    for (const preset *preset = presets; preset < presets + preset_count; preset++) {
        const char *name = preset->name;
        report_at(report, MPMRT_TEXT(name), "%s.name", name);
        report_at(report, MPMRT_TEXT(preset->description), "%s.description", name);
        report_at(report, MPMRT_TEXT(preset->model), "%s.model", name);
        report_at(report, MPMRT_ARRAY(MPMRT_DOUBLE, 1, 3, (void *)preset->color), "%s.color", name);
        for (int i = 0; preset->values[i].key; i++) {
            report_at(report, MPMRT_NUMBER(preset->values[i].value), "%s.%s", name,
                      preset->values[i].key);
        }
    }
}
