#include "shapes/sample.h"

#include "os/os.h"
#include "shapes/mesh.h"
#include "shapes/sdf.h"

/* An offset just above the resolution of floats, in a mesh's own units. It puts all the lattice
 * points that lie in a face on one side of it. */
static const vector NUDGE = {{0.9e-6, 1.3e-6, 0.7e-6}, 3};

static vector in_own_frame(sampler sampler, vector point) {
    const shape *leaf = sampler.shape;
    bool is_nudged = leaf->kind == SHAPE_MESH && sampler.as_solid;
    return frame_from_space(&leaf->frame,
                            is_nudged ? vector_add_scaled(point, leaf->frame.scale, NUDGE) : point);
}

/* Across a hole, the surface is where the winding number is a half. That number is harmonic out to
 * the nearest triangle, which bounds its gradient. */
static mpmrt_status query_mesh(sampler sampler, quad *points, size_t count) {
    const shape *leaf = sampler.shape;
    mesh *own = (mesh *)leaf->data;
    trimesh trimesh = mesh_without_caps(own);
    if (!own->bvh.triangles.id) {
        bvh_free(&own->bvh);
        TRY(bvh_create(sampler.gpu, &trimesh, &own->bvh));
    }
    bool with_winding =
        own->encloses && !sampler.is_unsigned && (sampler.as_solid || !leaf->is_open);
    if (with_winding && !own->bvh.boundary.id) {
        TRY(bvh_list_boundary(&own->bvh, &own->capped));
    }
    TRY(bvh_query(&own->bvh, points, count, with_winding));
    for (size_t i = 0; with_winding && i < count; i++) {
        float excess = fabsf(points[i].numbers[1]) - 0.5F;
        float factor = sampler.as_solid && own->is_open ? fminf(fabsf(excess), 0.5F) : 1;
        points[i].numbers[0] *= excess > 0 ? -factor : factor;
    }
    return MPMRT_OK;
}

static mpmrt_status sample_on_gpu(sampler sampler, const vector *points, size_t count,
                                  double *distances) {
    const shape *leaf = sampler.shape;
    SCRATCH(quad, own, count, sampler.gpu->errors);
    for (size_t i = 0; i < count; i++) {
        own[i] = quad_of(in_own_frame(sampler, points[i]), 0);
    }
    TRY(leaf->kind == SHAPE_SDF ? sdf_query(sdf_of(leaf), own, count)
                                : query_mesh(sampler, own, count));
    for (size_t i = 0; i < count; i++) {
        distances[i] = leaf->frame.scale * (own[i].numbers[0] - leaf->size[0]);
    }
    return MPMRT_OK;
}

/* The points that one thread samples. */
typedef struct share {
    sampler sampler;
    const vector *points;
    size_t count;
    double *distances;
    os_thread thread;
    bool has_thread;
} share;

static void *sample_share(void *argument) {
    const share *share = argument;
    const shape *leaf = share->sampler.shape;
    for (size_t i = 0; i < share->count; i++) {
        vector own = in_own_frame(share->sampler, share->points[i]);
        share->distances[i] = leaf->frame.scale * leaf->distance(leaf, own);
    }
    return NULL;
}

/* A leaf with data is searched for each point, which takes long enough to share among cores. */
static void sample_on_host(sampler sampler, const vector *points, size_t count, double *distances) {
    enum { LEAST_SHARE = 1024, MOST_SHARES = 8 };
    share shares[MOST_SHARES];
    size_t parts = 1;
    if (sampler.shape->data && count > LEAST_SHARE) {
        parts = (size_t)fmin(fmin(os_core_count(), MOST_SHARES), (double)count / LEAST_SHARE);
        parts += parts == 0;
    }
    for (size_t i = 0; i < parts; i++) {
        size_t first = count * i / parts;
        shares[i] = (share){sampler, points + first, count * (i + 1) / parts - first};
        shares[i].distances = distances + first;
        shares[i].has_thread =
            i > 0 && os_thread_start(&shares[i].thread, sample_share, &shares[i]);
    }
    for (size_t i = 0; i < parts; i++) {
        if (shares[i].has_thread) {
            os_thread_join(shares[i].thread);
        } else {
            sample_share(&shares[i]);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
mpmrt_status sample_distances(sampler sampler, const vector *points, size_t count,
                              double *distances) {
    const shape *whole = sampler.shape;
    if (whole->distance || count == 0) {
        sample_on_host(sampler, points, count, distances);
        return MPMRT_OK;
    }
    if (shape_is_leaf(whole)) {
        return sample_on_gpu(sampler, points, count, distances);
    }
    sampler.shape = whole->parts[0];
    sampler.is_unsigned = whole->kind == SHAPE_SHELL;
    sampler.as_solid &= !sampler.is_unsigned;
    TRY(sample_distances(sampler, points, count, distances));
    if (whole->kind == SHAPE_SHELL) {
        for (size_t i = 0; i < count; i++) {
            distances[i] = fabs(distances[i]) - whole->size[0];
        }
        return MPMRT_OK;
    }
    SCRATCH(double, others, count, sampler.gpu->errors);
    sampler.shape = whole->parts[1];
    TRY(sample_distances(sampler, points, count, others));
    for (size_t i = 0; i < count; i++) {
        double other = whole->kind == SHAPE_DIFFERENCE ? -others[i] : others[i];
        distances[i] = (whole->kind == SHAPE_UNION ? fmin : fmax)(distances[i], other);
    }
    return MPMRT_OK;
}
