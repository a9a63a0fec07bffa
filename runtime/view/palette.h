/* What the particles' colours stand for. */
#pragma once

#include "particles/fields.h"
#include "view/view.h"

enum { RAMP_STOPS = 9 };

/* A colour bar. */
typedef struct scale {
    char title[120];
    double low, high;
    double stops[RAMP_STOPS][3]; /* sRGB, evenly apart */
} scale;

/* As in view/gather.comp. */
typedef enum measure { BY_MATERIAL, BY_SPEED, BY_HEAD, BY_FIELD } measure;
enum { MAGNITUDE = -1, VON_MISES = -2 };

typedef struct palette {
    measure measure;
    field_name field; /* that of the pressure, for a head */
    int component;    /* or one of the two above */
    scale scales[2];  /* the second is of the speed that whitens */
    int scale_count;
} palette;

/* All but the scales' ranges. */
mpmrt_status palette_for(world *world, const view *view, palette *palette);

/* Widens the range to round numbers. */
void scale_cover(scale *scale, double least, double greatest);

/* The round distance between its ticks. */
double scale_step(const scale *scale);
