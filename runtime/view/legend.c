#include "view/legend.h"

#include <stb/stb_truetype.h>
#include <stdio.h>

#include "base/array.h"
#include "view/font.h"

static const uint32_t INK = 0x302824;

/* The layout of one bar's column, in line heights from its left. */
static const double TITLE_AT = 1, BAR_AT = 1.5, BAR_WIDTH = 0.9, LABELS_AT = 2.9,
                    COLUMN_WIDTH = 6.8;

typedef struct canvas {
    mpmrt_array *strip;
    stbtt_fontinfo font;
    double line; /* the height of a line of text, in pixels */
} canvas;

static double line_height(const view *view) {
    return fmin((double)view->height, 0.7 * (double)view->width) / 30;
}

int legend_width(const palette *palette, const view *view) {
    return (int)ceil(palette->bar_count * COLUMN_WIDTH * line_height(view));
}

static void put_pixel(const canvas *canvas, int x, int y, uint32_t color, uint32_t alpha) {
    const mpmrt_array *strip = canvas->strip;
    if (x >= 0 && x < strip->width && y >= 0 && y < (int)strip->count) {
        uint32_t *pixel = (uint32_t *)strip->data + (size_t)y * (size_t)strip->width + x;
        *pixel = alpha >= *pixel >> 24 ? color | alpha << 24 : *pixel;
    }
}

static void fill(const canvas *canvas, double x, double y, double width, double height,
                 uint32_t color) {
    for (int row = 0; row < (int)fmax(round(height), 1); row++) {
        for (int column = 0; column < (int)fmax(round(width), 1); column++) {
            put_pixel(canvas, (int)x + column, (int)y + row, color, 255);
        }
    }
}

/* Writes from a point on the baseline, to the right or upwards, and returns the text's length. If x
 * is NaN, it only measures. */
static double write_text(const canvas *canvas, const char *text, double x, double y,
                         bool is_upward) {
    float size = stbtt_ScaleForPixelHeight(&canvas->font, (float)canvas->line);
    float along = 0;
    for (; *text; text++) {
        int letter = (unsigned char)*text;
        int width = 0;
        int height = 0;
        int left = 0;
        int top = 0;
        unsigned char *coverage =
            stbtt_GetCodepointBitmapSubpixel(&canvas->font, size, size, along - floorf(along), 0,
                                             letter, &width, &height, &left, &top);
        for (int i = 0; coverage && !isnan(x) && i < width * height; i++) {
            int forward = (int)along + left + i % width;
            int up = -top - i / width;
            put_pixel(canvas, (int)x + (is_upward ? -up : forward),
                      (int)y + (is_upward ? forward : up), INK, coverage[i]);
        }
        stbtt_FreeBitmap(coverage, NULL);
        stbtt_GetCodepointHMetrics(&canvas->font, letter, &width, NULL);
        along += size * (float)width;
    }
    return along;
}

static uint32_t color_at(const color_bar *bar, double fraction) {
    double place = fraction * (RAMP_STOPS - 1);
    int stop = (int)fmin(place, RAMP_STOPS - 2);
    uint32_t color = 0;
    for (int k = 0; k < 3; k++) {
        double from = bar->stops[stop][k];
        color |= (uint32_t)lround(255 * (from + (place - stop) * (bar->stops[stop + 1][k] - from)))
                 << 8 * k;
    }
    return color;
}

static void draw_bar(const canvas *canvas, const color_bar *bar, double left) {
    double line = canvas->line;
    double height = floor(0.6 * (double)canvas->strip->count);
    double bottom = floor(0.2 * (double)canvas->strip->count);
    for (int row = 0; row <= (int)height; row++) {
        fill(canvas, left + BAR_AT * line, bottom + row, BAR_WIDTH * line, 1,
             color_at(bar, row / fmax(height, 1)));
    }
    double step = color_bar_step(bar);
    int digits =
        (int)fmax(floor(log10(fmax(fabs(bar->low), fabs(bar->high)))) - floor(log10(step)) + 1, 6);
    double first = ceil(bar->low / step - 1e-6);
    for (int i = 0; i < 8 && (first + i) * step <= bar->high + 1e-6 * step; i++) {
        char label[40];
        double value = (first + i) * step + 0.0; /* never -0 */
        double y = bottom + height * (value - bar->low) / (bar->high - bar->low);
        snprintf(label, sizeof label, "%.*g", digits, value);
        fill(canvas, left + (BAR_AT + BAR_WIDTH) * line, y, 0.3 * line, line / 16, INK);
        write_text(canvas, label, left + LABELS_AT * line, y - 0.33 * line, false);
    }
    double length = write_text(canvas, bar->title, NAN, 0, true);
    write_text(canvas, bar->title, left + TITLE_AT * line, bottom + (height - length) / 2, true);
}

mpmrt_status legend_draw(const palette *palette, const view *view, errors *errors,
                         mpmrt_array *strip) {
    *strip = (mpmrt_array){MPMRT_UINT, legend_width(palette, view), (size_t)view->height};
    TRY(array_allocate(strip, errors));
    canvas canvas = {strip, .line = line_height(view)};
    stbtt_InitFont(&canvas.font, font_bytes, 0);
    for (int i = 0; i < palette->bar_count; i++) {
        draw_bar(&canvas, &palette->bars[i], i * COLUMN_WIDTH * canvas.line);
    }
    return MPMRT_OK;
}
