/* What a picture shows, and the camera that follows from that. */
#pragma once

#include "gpu/kernel.h"
#include "sim/settings.h"

typedef struct view {
    int64_t width, height;
    double azimuth, elevation, zoom;
} view;

#define MIN_ZOOM 0.1
#define MAX_ZOOM 50.0

mpmrt_status view_create(errors *errors, const mpmrt_entry *entries, view *view);
void view_report(const view *view, report *report);

/* As in view/camera.glsl. Its lengths are shares of the domain's longest side. */
typedef struct camera {
    double rotation[9], distance;
    double focal_length; /* in pixels */
    double centre[2];
    double half_size[3], cell_size;
    double nearest; /* the least depth of a point in the domain */
} camera;

/* Frames the whole domain, at zoom 1. */
camera camera_for(const view *view, const settings *settings);
void camera_bind(const camera *camera, kernel *kernel);
