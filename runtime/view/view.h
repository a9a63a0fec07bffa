/* The settings of a picture. */
#pragma once

#include "base/params.h"
#include "view/shared.h"

typedef struct view {
    int64_t width, height;
    double azimuth, elevation, zoom;
    vector target; /* of size 0 for the middle of the scene */
    int style;     /* one of STYLE_* */
    int64_t field_lines;
    char color[80]; /* "" for the style's default */
    vector range;   /* of size 0 to fit the values */
    int64_t inset;  /* the pixels at the left that a panel covers */
} view;

#define MIN_ZOOM 0.1
#define MAX_ZOOM 50.0

mpmrt_status view_create(errors *errors, const mpmrt_entry *entries, view *view);

/* As view_create, but ignores keys that a view does not have. */
mpmrt_status view_pick(errors *errors, const mpmrt_entry *entries, view *view);
mpmrt_status view_assign(errors *errors, const mpmrt_entry *entry, view *view);
void view_report(const view *view, report *report);
