/* What a picture is to show. */
#pragma once

#include "base/params.h"

typedef enum style { STYLE_SPHERES, STYLE_SPLATS, STYLE_LIQUID } style;

typedef struct view {
    int64_t width, height;
    double azimuth, elevation, zoom;
    vector target; /* of size 0 for the middle of the scene */
    int style;
    int64_t field_lines;
    char color[80]; /* "" for the style's own */
    vector range;   /* of size 0 for that of the values */
    int64_t inset;  /* the pixels at the left that a panel covers */
} view;

#define MIN_ZOOM 0.1
#define MAX_ZOOM 50.0

mpmrt_status view_create(errors *errors, const mpmrt_entry *entries, view *view);

/* Passes over keys that a view does not have. */
mpmrt_status view_pick(errors *errors, const mpmrt_entry *entries, view *view);
mpmrt_status view_assign(errors *errors, const mpmrt_entry *entry, view *view);
void view_report(const view *view, report *report);
