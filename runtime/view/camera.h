/* The camera that follows from a view. */
#pragma once

#include "view/view.h"
#include "world/world.h"

/* As in view/camera.glsl. It measures from its focus, in shares of what it frames. */
typedef struct camera {
    vector focus;   /* in metres */
    double unit;    /* the same */
    vector axes[3]; /* right, up, and towards the eye */
    double distance;
    double focal_length; /* in pixels */
    double centre[2];
    double height;
    vector low, high; /* of the domain */
    double cell_size;
    double nearest;  /* the least depth of a point in what it frames */
    vector light[3]; /* the axes of the shadow map; the last is towards the light */
} camera;

/* Frames the domain or, in a far larger one, where the particles began. `margin` is the pixels to
 * leave free at the right. */
camera camera_for(const view *view, const world *world, double margin);
void camera_bind(const camera *camera, kernel *kernel);

/* Pixels count from the top left, points are in metres, and depths in the camera's units. */
vector camera_project(const camera *camera, vector point);
vector camera_unproject(const camera *camera, double x, double y, double depth);
