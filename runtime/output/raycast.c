#include "output/raycast.h"

#include <string.h>

#include "output/shared.h"
#include "rigid/collider_table.h"

typedef struct ray {
    vector from, direction;
    double near, far; /* the distances between which it is in the domain */
} ray;

static const param params[] = {
    {"from", PARAM_VECTOR, offsetof(ray, from), 0, ANY, "m", "where the ray starts",
     PARAM_REQUIRED},
    {"direction", PARAM_VECTOR, offsetof(ray, direction), 0, ANY, "", "of any length but 0",
     PARAM_REQUIRED | PARAM_DIRECTION},
};

typedef struct hit {
    double distance; /* infinite for none */
    uint32_t target;
} hit;

static void clip(ray *ray, const bounds *domain) {
    ray->near = 0;
    ray->far = INFINITY;
    for (int axis = 0; axis < ray->from.size; axis++) {
        double low = domain->min.at[axis] - ray->from.at[axis];
        double high = domain->max.at[axis] - ray->from.at[axis];
        double along = ray->direction.at[axis];
        if (along != 0) {
            ray->near = fmax(ray->near, fmin(low / along, high / along));
            ray->far = fmin(ray->far, fmax(low / along, high / along));
        } else if (low > 0 || high < 0) {
            ray->far = -1;
        }
    }
}

static mpmrt_status cast(world *world, const ray *ray, bool at_colliders, hit *found) {
    const settings *settings = &world->settings;
    vector entry = vector_add_scaled(vector_subtract(ray->from, settings->domain.min), ray->near,
                                     ray->direction);
    double cells =
        fmin(ray->far - ray->near, vector_length(bounds_size(settings->domain))) / settings->dx;
    size_t threads =
        at_colliders ? world->colliders.count * ((size_t)cells + 1) : world->particles.count;
    uint32_t nearest[2];
    kernel *kernel = NULL;
    if (threads == 0) {
        return MPMRT_OK;
    }
    TRY(at_colliders ? colliders_load(world, (substeps){0}, false) : world_refresh(world));
    TRY(world_kernel_with_outcome(world, "output/raycast.comp",
                                  at_colliders ? "#define AT_COLLIDERS\n" : "", sizeof nearest,
                                  &kernel));
    kernel_set_all(kernel, "ray_from", vector_scale(entry, 1 / settings->dx).at);
    kernel_set_all(kernel, "ray_along", ray->direction.at);
    kernel_set(kernel, "ray_length", cells);
    kernel_offer(kernel, "cell_metres", settings->dx);
    kernel_offer(kernel, "pose_substep", 0);
    for (int naming = 0; naming <= 1; naming++) {
        kernel_set(kernel, "naming", naming);
        kernel_run(kernel, threads);
    }
    buffer_read(&world->scratch, 0, sizeof nearest, nearest);
    if (nearest[RAY_TARGET]) {
        float travelled = 0;
        memcpy(&travelled, &(uint32_t){~nearest[RAY_DISTANCE]}, sizeof travelled);
        *found = (hit){ray->near + travelled * settings->dx, ~nearest[RAY_TARGET]};
    }
    return gpu_check(world->gpu);
}

mpmrt_status raycast_report(world *world, const mpmrt_entry *settings, report *report) {
    ray ray = {0};
    hit particle = {INFINITY};
    hit solid = {INFINITY};
    TRY(params_create(PARAM_TABLE("raycast", params), world->errors, settings,
                      world->settings.dimension, &ray));
    ray.direction = vector_scale(ray.direction, 1 / vector_length(ray.direction));
    clip(&ray, &world->settings.domain);
    if (ray.near <= ray.far && isfinite(ray.far)) {
        TRY(cast(world, &ray, false, &particle));
        TRY(cast(world, &ray, true, &solid));
    }
    double distance = fmin(particle.distance, solid.distance);
    if (isinf(distance)) {
        return MPMRT_OK;
    }
    if (solid.distance < particle.distance) {
        const collider *collider = world->colliders.items[solid.target];
        report_add(report, "collider", MPMRT_INTEGER(collider->id));
    } else {
        report_add(report, "particle", MPMRT_INTEGER(particle.target));
    }
    report_vector(report, "position", vector_add_scaled(ray.from, distance, ray.direction));
    report_add(report, "distance", MPMRT_NUMBER(distance));
    return MPMRT_OK;
}
