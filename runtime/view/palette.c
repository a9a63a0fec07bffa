#include "view/palette.h"

#include <stdio.h>
#include <string.h>

#include "io/dataset.h"

/* Viridis (Smith and van der Walt), whose lightness rises evenly. */
static const double VIRIDIS[RAMP_STOPS][3] = {
    {0.267, 0.005, 0.329}, {0.279, 0.175, 0.483}, {0.230, 0.322, 0.546},
    {0.173, 0.449, 0.558}, {0.128, 0.567, 0.551}, {0.158, 0.684, 0.502},
    {0.369, 0.789, 0.383}, {0.678, 0.864, 0.190}, {0.993, 0.906, 0.144}};

static const double STILL[3] = {0.05, 0.3, 0.8}, FAST[3] = {0.8, 0.9, 1};
static const double SHALLOW[3] = {0.15, 0.5, 1}, DEEP[3] = {0.02, 0.1, 0.45};

static void blend(const double from[3], const double to[3], color_bar *bar) {
    for (int i = 0; i < 3 * RAMP_STOPS; i++) {
        int stop = i / 3;
        bar->stops[stop][i % 3] = from[i % 3] + (to[i % 3] - from[i % 3]) * stop / (RAMP_STOPS - 1);
    }
}

/* Finds the field to colour by. The name may end in a component, as stress_xy does. */
static mpmrt_status find_field(world *world, const char *name, palette *palette) {
    palette->component = MAGNITUDE;
    for (int field = 0; field < field_count(world); field++) {
        const char *known = field_public_name(world, field);
        int width = known ? field_shape(world, (field_name)field, 0).width : 0;
        for (int k = 0; width > 1 && k < width; k++) {
            if (strncmp(name, known, strlen(known)) == 0 &&
                strcmp(name + strlen(known), component_suffix(width, k).chars) == 0) {
                palette->field = (field_name)field;
                palette->component = k;
                return MPMRT_OK;
            }
        }
    }
    if (field_find(world, name, &palette->field)) {
        errors_append(world->errors, " A color may also be 'speed', 'head', 'speed_and_head', or a "
                                     "component such as 'stress_xy'");
        return MPMRT_ERROR_ARGUMENT;
    }
    bool is_scalar = field_shape(world, palette->field, 0).width == 1;
    palette->component = is_scalar ? 0 : palette->field == FIELD_STRESS ? VON_MISES : MAGNITUDE;
    return MPMRT_OK;
}

mpmrt_status palette_for(world *world, const view *view, palette *palette) {
    bool is_watery = view->style == STYLE_SPLATS;
    const char *name = view->color[0] ? view->color : is_watery ? "speed_and_head" : "material";
    bool is_both = strcmp(name, "speed_and_head") == 0;
    *palette = (struct palette){
        BY_HEAD, FIELD_PRESSURE, 0, {{"pressure head (m)"}, {"speed (m/s)"}}, 1 + is_both};
    color_bar *first = &palette->bars[0];
    blend(is_both ? SHALLOW : STILL, FAST, &palette->bars[1]);
    blend(SHALLOW, DEEP, first);
    if (strcmp(name, "material") == 0) {
        *palette = (struct palette){BY_MATERIAL};
    } else if (strcmp(name, "speed") == 0) {
        palette->quantity = BY_SPEED;
        *first = palette->bars[1];
    } else if (!is_both && strcmp(name, "head") != 0) {
        palette->quantity = BY_FIELD;
        TRY(find_field(world, name, palette));
        const char *unit = field_unit(world, palette->field);
        const char *before = palette->component == VON_MISES ? "von Mises " : "";
        const char *after = palette->component == MAGNITUDE ? " magnitude" : "";
        snprintf(first->title, sizeof first->title, unit[0] ? "%s%s%s (%s)" : "%s%s%s", before,
                 name, after, unit);
    }
    if (palette->quantity == BY_FIELD || !(is_watery || is_both)) {
        memcpy(first->stops, VIRIDIS, sizeof VIRIDIS);
    }
    return MPMRT_OK;
}

double color_bar_step(const color_bar *bar) {
    double rough = (bar->high - bar->low) / 6;
    double power = pow(10, floor(log10(rough)));
    return power * (rough > 5.01 * power   ? 10
                    : rough > 2.01 * power ? 5
                    : rough > 1.01 * power ? 2
                                           : 1);
}

void color_bar_cover(color_bar *bar, double least, double greatest) {
    bool is_even = greatest - least <= 1e-5 * fabs(greatest);
    double padding = !is_even ? 0 : greatest == 0 ? 1 : fabs(greatest) / 10;
    bar->low = least == 0 ? 0 : least - padding;
    bar->high = greatest + padding;
    double step = color_bar_step(bar) / 2;
    bar->low = floor(bar->low / step + 0.05) * step;
    bar->high = ceil(bar->high / step - 0.05) * step;
}
