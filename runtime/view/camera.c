#include "view/camera.h"

static const double DISTANCE = 3.2, DEGREE = M_PI / 180;
static const double FILLED_SHARE = 0.92;                    /* of the picture's width or height */
static const double LIGHT_TURN = -50, LIGHT_ELEVATION = 58; /* the first from the eye's azimuth */

static void look_from(double azimuth, double elevation, vector axes[3]) {
    double a = fmod(azimuth, 360) * DEGREE;
    double e = elevation * DEGREE;
    axes[0] = (vector){{cos(a), 0, -sin(a)}, 3};
    axes[2] = (vector){{sin(a) * cos(e), sin(e), cos(a) * cos(e)}, 3};
    axes[1] = vector_cross(axes[2], axes[0]);
}

/* It stays the same through a run, so that frames make a steady film. */
static bounds framed_box(const world *world) {
    scene_signature opening = signature_of(world);
    bounds domain = world->settings.domain;
    double size = fmax(opening.particles > 0 ? vector_largest(bounds_size(opening.box)) : INFINITY,
                       16 * world->settings.dx);
    bool is_lost = 12 * size < vector_largest(bounds_size(domain));
    FOR_EACH_SYSTEM(world, parts) {
        is_lost =
            is_lost && !(system->class->parts->fills_domain && opening.made[system_place] > 0);
    }
    return is_lost ? bounds_overlap(bounds_grown(opening.box, size), domain) : domain;
}

/* Sets the focal length and the centre so that the box's corners fill the picture. */
static void fit(camera *camera, const view *view, vector size, double margin) {
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        vector point = size;
        for (int axis = 0; axis < 3; axis++) {
            point.at[axis] *= (corner >> axis & 1 ? 0.5 : -0.5) / camera->unit;
        }
        double depth = camera->distance - vector_dot(point, camera->axes[2]);
        camera->nearest = fmin(camera->nearest, depth);
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], vector_dot(point, camera->axes[axis]) / depth);
            high[axis] = fmax(high[axis], vector_dot(point, camera->axes[axis]) / depth);
        }
    }
    const double room[2] = {fmax((double)(view->width - view->inset) - margin, 1),
                            (double)view->height};
    camera->focal_length = view->zoom * FILLED_SHARE *
                           fmin(room[0] / (high[0] - low[0]), room[1] / (high[1] - low[1]));
    for (int axis = 0; axis < 2; axis++) {
        camera->centre[axis] =
            (room[axis] - camera->focal_length / view->zoom * (low[axis] + high[axis])) / 2;
    }
    camera->centre[0] += (double)view->inset;
}

camera camera_for(const view *view, const world *world, double margin) {
    const settings *settings = &world->settings;
    bounds box = framed_box(world);
    bool is_flat = settings->dimension == 2;
    camera camera = {view->target.size ? view->target : bounds_middle(box),
                     vector_largest(bounds_size(box)), .distance = DISTANCE,
                     .height = (double)view->height, .nearest = DISTANCE};
    camera.cell_size = settings->dx / camera.unit;
    camera.low = vector_scale(vector_subtract(settings->domain.min, camera.focus), 1 / camera.unit);
    camera.high =
        vector_scale(vector_subtract(settings->domain.max, camera.focus), 1 / camera.unit);
    look_from(is_flat ? 0 : view->azimuth, is_flat ? 0 : view->elevation, camera.axes);
    look_from(is_flat ? -25 : view->azimuth + LIGHT_TURN, is_flat ? 30 : LIGHT_ELEVATION,
              camera.light);
    fit(&camera, view, bounds_size(box), margin);
    return camera;
}

static void set_axes(kernel *kernel, const char *name, const vector axes[3]) {
    double rows[9];
    for (int i = 0; i < 9; i++) {
        rows[i] = axes[i / 3].at[i % 3];
    }
    kernel_set_all(kernel, name, rows);
}

void camera_bind(const camera *camera, kernel *kernel) {
    set_axes(kernel, "camera_rotation", camera->axes);
    set_axes(kernel, "light_rotation", camera->light);
    kernel_set(kernel, "camera_distance", camera->distance);
    kernel_set(kernel, "focal_length", camera->focal_length);
    kernel_set_all(kernel, "image_centre", camera->centre);
    kernel_set_all(kernel, "domain_low", camera->low.at);
    kernel_set_all(kernel, "domain_high", camera->high.at);
    kernel_set(kernel, "cell_size", camera->cell_size);
}

vector camera_project(const camera *camera, vector point) {
    vector arm = vector_scale(vector_subtract(point, camera->focus), 1 / camera->unit);
    double depth = camera->distance - vector_dot(arm, camera->axes[2]);
    double x = camera->centre[0] + camera->focal_length * vector_dot(arm, camera->axes[0]) / depth;
    double y = camera->centre[1] + camera->focal_length * vector_dot(arm, camera->axes[1]) / depth;
    return (vector){{x, camera->height - y, depth}, 3};
}

vector camera_unproject(const camera *camera, double x, double y, double depth) {
    const double turned[3] = {(x - camera->centre[0]) * depth / camera->focal_length,
                              (camera->height - y - camera->centre[1]) * depth /
                                  camera->focal_length,
                              camera->focus.size == 2 ? 0 : camera->distance - depth};
    vector point = camera->focus;
    for (int axis = 0; axis < 3; axis++) {
        point = vector_add_scaled(point, camera->unit * turned[axis], camera->axes[axis]);
    }
    return point;
}
