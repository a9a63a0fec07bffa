#include "shapes/silhouette.h"

#include "base/limits.h"

typedef struct ray {
    vector start;
    double at, end; /* along the ray, from `start` */
    double entry;   /* where it entered the shape; NaN until then */
} ray;

/* A lattice of parallel rays, centred on the middle of the box. */
typedef struct beam {
    frame frame;
    double counts[2], steps[2];
} beam;

static double width_across(const shadow *shadow, const beam *beam, int side) {
    double width = 0;
    for (int axis = 0; axis < 3; axis++) {
        width += fabs(beam->frame.axes[1 + side].at[axis]) * bounds_size(shadow->within).at[axis];
    }
    return width;
}

static ray ray_in_box(const shadow *shadow, vector start) {
    ray made = {start, -INFINITY, INFINITY, NAN};
    for (int axis = 0; axis < start.size; axis++) {
        double low = (shadow->within.min.at[axis] - start.at[axis]) / shadow->direction.at[axis];
        double high = (shadow->within.max.at[axis] - start.at[axis]) / shadow->direction.at[axis];
        made.at = fmax(made.at, fmin(low, high));
        made.end = fmin(made.end, fmax(low, high));
    }
    return made;
}

static void add_rays(const shadow *shadow, const beam *beam, dynarray *rays) {
    for (int64_t i = 0; i < (int64_t)beam->counts[0]; i++) {
        for (int64_t j = 0; j < (int64_t)beam->counts[1]; j++) {
            vector own = {{0, ((double)i - (beam->counts[0] - 1) / 2) * beam->steps[0],
                           ((double)j - (beam->counts[1] - 1) / 2) * beam->steps[1]}};
            ray made = ray_in_box(shadow, frame_to_space(&beam->frame, own));
            if (made.at <= made.end) {
                dynarray_add(rays, &made);
            }
        }
    }
}

/* Takes one step of sphere tracing, and returns whether the ray goes on. It ends where it enters
 * the shape or, if `goes_through`, where it leaves again. */
static bool advance(const shadow *shadow, ray *ray, double distance, bool goes_through,
                    dynarray *hits) {
    const shape *shape = shadow->sampler.shape;
    double least = shadow->spacing / 16;
    bool is_inside = distance < (shape->is_open ? least : 1e-6 * least);
    bool has_hit = is_inside || !isnan(ray->entry);
    ray->entry = is_inside && isnan(ray->entry) ? ray->at : ray->entry;
    if (ray->at >= ray->end || (has_hit && !(is_inside && goes_through))) {
        vector middle =
            vector_add_scaled(ray->start, (ray->entry + ray->at) / 2, shadow->direction);
        if (has_hit) {
            dynarray_add(hits, &middle);
        }
        return false;
    }
    ray->at = fmin(ray->at + fmax(fabs(distance) * fmax(shape->trust, 0.25), least), ray->end);
    return true;
}

static mpmrt_status march(const shadow *shadow, const beam *beam, bool goes_through,
                          dynarray *hits) {
    errors *errors = shadow->sampler.gpu->errors;
    TRY(check_limit(errors, "at this dx, the shape's cross-section",
                    beam->counts[0] * beam->counts[1], "places for particles", MAX_RAYS));
    SCOPED(dynarray_free) dynarray all = DYNARRAY_OF(ray);
    add_rays(shadow, beam, &all);
    ray *rays = all.items;
    TRY(dynarray_check(&all, errors));
    SCRATCH(vector, points, all.count, errors);
    SCRATCH(double, distances, all.count, errors);
    for (size_t count = all.count; count > 0;) {
        for (size_t i = 0; i < count; i++) {
            points[i] = vector_add_scaled(rays[i].start, rays[i].at, shadow->direction);
        }
        TRY(sample_distances(shadow->sampler, points, count, distances));
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            if (advance(shadow, &rays[i], distances[i], goes_through, hits)) {
                rays[left++] = rays[i];
            }
        }
        count = left;
    }
    return dynarray_check(hits, errors);
}

static beam one_ray(const shadow *shadow) {
    return (beam){frame_along(bounds_middle(shadow->within), shadow->direction), {1, 1}, {1, 1}};
}

mpmrt_status silhouette_area(shadow shadow, double *area) {
    int sides = shadow.direction.size - 1;
    beam beam = one_ray(&shadow);
    for (int side = 0; side < sides && side < 2; side++) {
        double width = width_across(&shadow, &beam, side);
        beam.counts[side] = fmax(sides == 1 ? 2048 : 128, ceil(width / shadow.spacing));
        beam.steps[side] = width / beam.counts[side];
    }
    SCOPED(dynarray_free) dynarray hits = DYNARRAY_OF(vector);
    TRY(march(&shadow, &beam, false, &hits));
    *area = (double)hits.count * beam.steps[0] * beam.steps[1];
    return MPMRT_OK;
}

mpmrt_status silhouette_points(shadow shadow, dynarray *points) {
    beam beam = one_ray(&shadow);
    for (int side = 0; side < shadow.direction.size - 1 && side < 2; side++) {
        beam.counts[side] = fmax(round(width_across(&shadow, &beam, side) / shadow.spacing), 1);
        beam.steps[side] = shadow.spacing;
    }
    return march(&shadow, &beam, true, points);
}
