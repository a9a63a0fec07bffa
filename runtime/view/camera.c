#include "view/camera.h"

#include <cglm/struct.h>

static const float DISTANCE = 3.2F;                         /* from the eye to the focus */
static const double FILLED_SHARE = 0.92;                    /* of the picture's width or height */
static const double LIGHT_TURN = -50, LIGHT_ELEVATION = 58; /* the turn is from the eye's azimuth */

/* The rotation from the scene's axes to those of an eye at these angles, in degrees. */
static mat3s look_from(double azimuth, double elevation) {
    vec3s angles = {{glm_rad((float)elevation), glm_rad((float)-fmod(azimuth, 360)), 0}};
    return glms_mat4_pick3(glms_euler_xyz(angles));
}

/* Projects an offset from the focus, in metres, on to the plane at depth 1. z is the depth. */
static vec3s perspective(const camera *camera, vector offset) {
    vector v = vector_scale(offset, 1 / camera->unit);
    vec3s seen =
        glms_mat3_mulv(camera->rotation, (vec3s){{(float)v.at[0], (float)v.at[1], (float)v.at[2]}});
    float depth = DISTANCE - seen.z;
    return (vec3s){{seen.x / depth, seen.y / depth, depth}};
}

/* The box stays the same through a run, so that frames make a steady film. */
static bounds framed_box(const world *world) {
    scene_signature opening = signature_of(world);
    bounds domain = world->settings.domain;
    double size = fmax(opening.particles > 0 ? vector_largest(bounds_size(opening.box)) : INFINITY,
                       16 * world->settings.dx);
    bool is_tiny = 12 * size < vector_largest(bounds_size(domain));
    FOR_EACH_SYSTEM(world, parts) {
        is_tiny &= !(system->class->parts->fills_domain && opening.made[system_place] > 0);
    }
    return is_tiny ? bounds_overlap(bounds_grown(opening.box, size), domain) : domain;
}

/* Sets the focal length and the centre so that the box's corners fill the picture. */
static void fit(camera *camera, const view *view, vector size, double margin) {
    vec3s low = glms_vec3_fill(INFINITY);
    vec3s high = glms_vec3_fill(-INFINITY);
    for (int corner = 0; corner < 8; corner++) {
        vector offset = size;
        for (int axis = 0; axis < 3; axis++) {
            offset.at[axis] *= corner >> axis & 1 ? 0.5 : -0.5;
        }
        low = glms_vec3_minv(low, perspective(camera, offset));
        high = glms_vec3_maxv(high, perspective(camera, offset));
    }
    double width = fmax((double)(view->width - view->inset) - margin, 1);
    double height = (double)view->height;
    double unzoomed = FILLED_SHARE * fmin(width / (high.x - low.x), height / (high.y - low.y));
    camera->focal_length = view->zoom * unzoomed;
    camera->centre[0] = (double)view->inset + (width - unzoomed * (low.x + high.x)) / 2;
    camera->centre[1] = (height - unzoomed * (low.y + high.y)) / 2;
    camera->nearest = low.z;
}

camera camera_for(const view *view, const world *world, double margin) {
    const settings *settings = &world->settings;
    bounds box = framed_box(world);
    bool is_flat = settings->dimension == 2;
    camera camera = {view->target.size ? view->target : bounds_middle(box),
                     vector_largest(bounds_size(box)), .distance = DISTANCE,
                     .height = (double)view->height};
    camera.cell_size = settings->dx / camera.unit;
    camera.low = vector_scale(vector_subtract(settings->domain.min, camera.focus), 1 / camera.unit);
    camera.high =
        vector_scale(vector_subtract(settings->domain.max, camera.focus), 1 / camera.unit);
    camera.rotation = is_flat ? look_from(0, 0) : look_from(view->azimuth, view->elevation);
    camera.light =
        is_flat ? look_from(-25, 30) : look_from(view->azimuth + LIGHT_TURN, LIGHT_ELEVATION);
    fit(&camera, view, bounds_size(box), margin);
    return camera;
}

static void offer_matrix(kernel *kernel, const char *name, mat3s matrix) {
    double rows[9];
    for (int i = 0; i < 9; i++) {
        rows[i] = matrix.raw[i % 3][i / 3];
    }
    kernel_offer_all(kernel, name, rows);
}

void camera_bind(const camera *camera, kernel *kernel) {
    offer_matrix(kernel, "camera_rotation", camera->rotation);
    offer_matrix(kernel, "light_rotation", camera->light);
    kernel_offer(kernel, "camera_distance", camera->distance);
    kernel_offer(kernel, "focal_length", camera->focal_length);
    kernel_offer_all(kernel, "image_centre", camera->centre);
    kernel_offer_all(kernel, "domain_low", camera->low.at);
    kernel_offer_all(kernel, "domain_high", camera->high.at);
    kernel_offer(kernel, "cell_size", camera->cell_size);
}

vector camera_project(const camera *camera, vector point) {
    vec3s seen = perspective(camera, vector_subtract(point, camera->focus));
    return (vector){{camera->centre[0] + camera->focal_length * seen.x,
                     camera->height - (camera->centre[1] + camera->focal_length * seen.y), seen.z},
                    3};
}

vector camera_unproject(const camera *camera, double x, double y, double depth) {
    double scale = depth / camera->focal_length;
    vec3s seen = {{(float)((x - camera->centre[0]) * scale),
                   (float)((camera->height - y - camera->centre[1]) * scale),
                   camera->focus.size == 2 ? 0 : (float)(DISTANCE - depth)}};
    vec3s offset = glms_mat3_mulv(glms_mat3_transpose(camera->rotation), seen);
    return vector_add_scaled(camera->focus, camera->unit, (vector){{offset.x, offset.y, offset.z}});
}
