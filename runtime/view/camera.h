/* The perspective camera that a view's settings describe. */
#pragma once

#include <cglm/types-struct.h>

#include "view/view.h"
#include "world/world.h"

/* Lengths are in camera units, from the focus. The focus is subtracted in doubles, so floats
 * suffice for the rest, even in a scene far from the origin. */
typedef struct camera {
    vector focus;   /* in metres */
    double unit;    /* metres in a camera unit: the longest side of the framed box */
    mat3s rotation; /* into axes that point right, up and towards the eye */
    mat3s light;    /* the same for the shadow map, with z towards the sun */
    double distance;
    double focal_length; /* in pixels */
    double centre[2];    /* the pixel of the focus, from the bottom left */
    double height;       /* of the picture, in pixels */
    vector low, high;    /* the domain's corners */
    double cell_size;
    double nearest; /* the least depth in the framed box */
} camera;

/* Frames the domain or, if that is far larger, the place where the particles began. `margin` is the
 * number of pixels to leave free at the right. */
camera camera_for(const view *view, const world *world, double margin);
void camera_bind(const camera *camera, kernel *kernel);

/* Pixels count from the top left, points are in metres, and depths are in camera units. */
vector camera_project(const camera *camera, vector point);
vector camera_unproject(const camera *camera, double x, double y, double depth);
