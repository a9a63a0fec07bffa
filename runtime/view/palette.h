/* What the particles' colours stand for. */
#pragma once

#include "particles/fields.h"
#include "view/shared.h"
#include "view/view.h"

typedef struct color_bar {
    char title[120];
    double low, high;
    double stops[RAMP_STOPS][3]; /* sRGB, evenly spaced */
} color_bar;

typedef struct palette {
    int quantity;      /* one of BY_* */
    field_name field;  /* the pressure, for BY_HEAD */
    int component;     /* an index, MAGNITUDE or VON_MISES */
    color_bar bars[2]; /* the second is for the speed, which whitens the first */
    int bar_count;
} palette;

/* Sets everything but the bars' ranges. */
mpmrt_status palette_for(world *world, const view *view, palette *palette);

/* Sets a bar's range to round numbers that cover the values. */
void color_bar_cover(color_bar *bar, double least, double greatest);

/* The round interval between a bar's ticks. */
double color_bar_step(const color_bar *bar);
