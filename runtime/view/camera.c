#include "view/camera.h"

#include <cglm/cglm.h>

static const double DISTANCE = 3.2;
static const double FILLED_SHARE = 0.92; /* of the picture's width or height */

static const param params[] = {
    {"width", PARAM_INTEGER, offsetof(view, width), 960, RANGE(1, 8192), "pixels", "width"},
    {"height", PARAM_INTEGER, offsetof(view, height), 540, RANGE(1, 8192), "pixels", "height"},
    {"azimuth", PARAM_NUMBER, offsetof(view, azimuth), 28, ANY, "degrees", "from +z towards +x"},
    {"elevation", PARAM_NUMBER, offsetof(view, elevation), 20, RANGE(-90, 90), "degrees",
     "above the horizon"},
    {"zoom", PARAM_NUMBER, offsetof(view, zoom), 1, RANGE(MIN_ZOOM, MAX_ZOOM), "",
     "1 shows the whole domain"},
};

mpmrt_status view_create(errors *errors, const mpmrt_entry *entries, view *view) {
    return params_create(PARAM_TABLE("view", params), errors, entries, 0, view);
}

void view_report(const view *view, report *report) {
    params_report(PARAM_TABLE("view", params), view, report);
}

static void turn_to(const view *view, mat4 rotation) {
    glm_rotate_x(rotation, glm_rad((float)view->elevation), rotation);
    glm_rotate_y(rotation, glm_rad((float)-fmod(view->azimuth, 360)), rotation);
}

/* Sets the focal length and the centre so that the domain's corners fill the picture. */
static void frame(camera *camera, const view *view, mat4 rotation) {
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        vec3 point;
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = (float)camera->half_size[axis] * (corner >> axis & 1 ? 1.0F : -1.0F);
        }
        glm_mat4_mulv3(rotation, point, 1, point);
        double depth = camera->distance - point[2];
        camera->nearest = fmin(camera->nearest, depth);
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], point[axis] / depth);
            high[axis] = fmax(high[axis], point[axis] / depth);
        }
    }
    const double size[2] = {(double)view->width, (double)view->height};
    camera->focal_length = view->zoom * FILLED_SHARE *
                           fmin(size[0] / (high[0] - low[0]), size[1] / (high[1] - low[1]));
    for (int axis = 0; axis < 2; axis++) {
        camera->centre[axis] = (size[axis] - camera->focal_length * (low[axis] + high[axis])) / 2;
    }
}

camera camera_for(const view *view, const settings *settings) {
    vector size = bounds_size(settings->domain);
    double longest = vector_largest(size);
    camera camera = {
        .distance = DISTANCE, .nearest = DISTANCE, .cell_size = settings->dx / longest};
    mat4 rotation = GLM_MAT4_IDENTITY_INIT;
    if (settings->dimension == 3) {
        turn_to(view, rotation);
    }
    for (int row = 0; row < 3; row++) {
        camera.half_size[row] = size.at[row] / longest / 2;
        for (int column = 0; column < 3; column++) {
            camera.rotation[3 * row + column] = rotation[column][row];
        }
    }
    frame(&camera, view, rotation);
    return camera;
}

void camera_bind(const camera *camera, kernel *kernel) {
    kernel_set_all(kernel, "camera_rotation", camera->rotation);
    kernel_set(kernel, "camera_distance", camera->distance);
    kernel_set(kernel, "focal_length", camera->focal_length);
    kernel_set_all(kernel, "image_centre", camera->centre);
    kernel_set_all(kernel, "half_size", camera->half_size);
    kernel_set(kernel, "cell_size", camera->cell_size);
}
