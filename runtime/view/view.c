#include "view/view.h"

#include <stdio.h>
#include <string.h>

typedef struct given {
    view view;
    mpmrt_value color, range;
} given;

static const char *const style_names[] = {"spheres", "splats", "liquid", NULL};

#define AT(member) offsetof(given, view.member)
#define CLEARABLE (PARAM_LIVE | PARAM_OPTIONAL | PARAM_CLEARABLE)

static const param params[] = {
    {"width", PARAM_INTEGER, AT(width), 960, RANGE(1, 8192), "pixels", "the picture's width"},
    {"height", PARAM_INTEGER, AT(height), 540, RANGE(1, 8192), "pixels", "the picture's height"},
    {"azimuth", PARAM_NUMBER, AT(azimuth), 28, ANY, "degrees",
     "the camera's bearing, from +z towards +x", PARAM_LIVE},
    {"elevation", PARAM_NUMBER, AT(elevation), 20, RANGE(-90, 90), "degrees",
     "the camera's angle above the horizon", PARAM_LIVE},
    {"zoom", PARAM_NUMBER, AT(zoom), 1, RANGE(MIN_ZOOM, MAX_ZOOM), "", "1 shows the whole scene",
     PARAM_LIVE},
    {"target", PARAM_VECTOR, AT(target), 0, ANY, "m", "the point in the middle of the picture",
     CLEARABLE},
    {"style", PARAM_CHOICE, AT(style), STYLE_SPHERES, ANY, "", "how particles are drawn",
     PARAM_LIVE, style_names},
    {"field_lines", PARAM_INTEGER, AT(field_lines), 16, RANGE(0, 256), "",
     "magnetic field lines from each magnet, or across a uniform field", PARAM_LIVE},
    {"color", PARAM_VALUE, offsetof(given, color), 0, ANY, "",
     "a name, such as 'material', 'speed' or a field's", CLEARABLE, .kinds = KIND(TEXT)},
    {"range", PARAM_VALUE, offsetof(given, range), 0, ANY, "", "{ least, greatest }", CLEARABLE,
     .kinds = KIND(ARRAY)},
};

static mpmrt_status read_color(errors *errors, mpmrt_value color, view *view) {
    int length = snprintf(view->color, sizeof view->color, "%s", color.kind ? color.text : "");
    return length < (int)sizeof view->color
               ? MPMRT_OK
               : REFUSE(errors, "no color has so long a name as '%s'", color.text);
}

static mpmrt_status read_range(errors *errors, mpmrt_value range, view *view) {
    const param pair = {"range", PARAM_VECTOR, 0, 0, ANY, ""};
    view->range = (vector){0};
    TRY(range.kind ? param_store(&pair, errors, range, &(int){2}, &view->range) : MPMRT_OK);
    return !range.kind || view->range.at[0] < view->range.at[1]
               ? MPMRT_OK
               : REFUSE(errors, "range must rise, but is from %g to %g", view->range.at[0],
                        view->range.at[1]);
}

mpmrt_status view_pick(errors *errors, const mpmrt_entry *entries, view *view) {
    given given = {0};
    TRY(params_pick(PARAM_TABLE("view", params), errors, entries, 0, &given));
    *view = given.view;
    TRY(read_color(errors, given.color, view));
    return read_range(errors, given.range, view);
}

mpmrt_status view_create(errors *errors, const mpmrt_entry *entries, view *view) {
    TRY(params_create(PARAM_TABLE("view", params), errors, entries, 0, &(given){0}));
    return view_pick(errors, entries, view);
}

mpmrt_status view_assign(errors *errors, const mpmrt_entry *entry, view *view) {
    given given = {*view};
    TRY(params_assign(PARAM_TABLE("view", params), errors, MPMRT_ENTRIES(*entry), 0, &given));
    TRY(strcmp(entry->key, "color") == 0 ? read_color(errors, given.color, &given.view) : MPMRT_OK);
    TRY(strcmp(entry->key, "range") == 0 ? read_range(errors, given.range, &given.view) : MPMRT_OK);
    *view = given.view;
    return MPMRT_OK;
}

void view_report(const view *view, report *report) {
    params_report(PARAM_TABLE("view", params), &(given){*view}, report);
    report_add(report, "color", view->color[0] ? MPMRT_TEXT(view->color) : (mpmrt_value){0});
    report_add(report, "range",
               view->range.size ? MPMRT_VECTOR(view->range.at[0], view->range.at[1])
                                : (mpmrt_value){0});
}
