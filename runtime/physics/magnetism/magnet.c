#include "physics/magnetism/magnet.h"

#include <stdlib.h>

#include "rigid/collider_fields.h"
#include "shapes/sample.h"

/* The points of a magnet's raster: about how many are inside it, in 2D and 3D, and the most. */
static const double INNER_POINTS[2] = {1000, 600}, BOX_POINTS = 2e5;

typedef struct request {
    vector magnetisation;
    mpmrt_value shape, collider;
} request;

static const param params[] = {
    {"magnetisation", PARAM_VECTOR, offsetof(request, magnetisation), 0, ANY, "A/m",
     "the uniform magnetisation M, which turns with the magnet", PARAM_REQUIRED | PARAM_LIVE},
    {"shape", PARAM_VALUE, offsetof(request, shape), 0, ANY, "", "a shape, such as a box",
     PARAM_REQUIRED, .kinds = KIND(HANDLE)},
    {"collider", PARAM_VALUE, offsetof(request, collider), 0, ANY, "",
     "a collider of this simulation", .kinds = KIND(HANDLE)},
};

static const param_table stored = {"magnet", params, 1};

magnet_pose magnet_pose_at(const magnet *magnet, double ahead) {
    vector zero = {.size = magnet->world->settings.dimension};
    if (!magnet->carrier) {
        return (magnet_pose){zero, zero, quaternion_about_z(0)};
    }
    const properties *properties = &magnet->carrier->state.properties;
    kinematics kinematics = magnet->carrier->state.kinematics;
    if (ahead > 0) {
        kinematics_advance(&kinematics, ahead);
    }
    magnet_pose pose = {.rotation = kinematics.rotation};
    pose.origin =
        vector_subtract(kinematics.position, quaternion_turn(pose.rotation, anchor_of(properties)));
    pose.pivot = magnet_to_domain(pose, properties->pivot);
    return pose;
}

double strongest_source(const world *world) {
    double strongest = vector_length(*applied_field(&world->settings));
    FOR_EACH(const magnet, each, magnets_of(world)) {
        strongest = fmax(strongest, magnet_is_present(each) * vector_length(each->magnetisation));
    }
    FOR_EACH(const material, each, &world->materials) {
        strongest = fmax(strongest, each->state.used * magnetic_of(each)->remanence);
    }
    return strongest;
}

/* ---- The surface ----------------------------------------------------------------------------- */

/* A lattice over a shape, with the share of each point's cell that is inside the shape. */
typedef struct raster {
    vector first;
    double spacing;
    size_t size[3], count;
    double *shares;
} raster;

static vector point_in(const raster *raster, size_t n) {
    vector point = raster->first;
    for (int axis = 2; axis >= 0; n /= raster->size[axis--]) {
        point.at[axis] += raster->spacing * (double)(n % raster->size[axis]);
    }
    return point;
}

static raster raster_around(bounds box, double volume) {
    vector length = bounds_size(box);
    int dimension = length.size;
    double in_box = length.at[0] * length.at[1] * (dimension == 3 ? length.at[2] : 1);
    double cell = fmax(volume / INNER_POINTS[dimension - 2], in_box / BOX_POINTS);
    raster raster = {bounds_middle(box), pow(cell, 1.0 / dimension), {1, 1, 1}, 1};
    for (int axis = 0; axis < dimension; axis++) {
        raster.size[axis] = (size_t)ceil(length.at[axis] / raster.spacing) + 3;
        raster.first.at[axis] -= raster.spacing * (double)(raster.size[axis] - 1) / 2;
        raster.count *= raster.size[axis];
    }
    return raster;
}

static mpmrt_status fill_raster(world *world, const shape *shape, raster *raster) {
    vector *points = calloc(raster->count, sizeof *points);
    raster->shares = calloc(raster->count, sizeof *raster->shares);
    mpmrt_status status = points && raster->shares ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
    for (size_t n = 0; !status && n < raster->count; n++) {
        points[n] = point_in(raster, n);
    }
    sampler sampler = {world->gpu, shape, .as_solid = true};
    status = status ? status : sample_distances(sampler, points, raster->count, raster->shares);
    for (size_t n = 0; !status && n < raster->count; n++) {
        raster->shares[n] = fmin(fmax(0.5 - raster->shares[n] / raster->spacing, 0), 1);
    }
    free(points);
    return status;
}

/* Minus the gradient of the shares, at the cell's corner above point n along each axis. */
static vector outward_gradient(const raster *raster, size_t n, int dimension) {
    const size_t strides[3] = {raster->size[1] * raster->size[2], raster->size[2], 1};
    vector gradient = {.size = dimension};
    for (unsigned corner = 0; corner < 1U << dimension; corner++) {
        size_t at = n;
        for (int axis = 0; axis < 3; axis++) {
            at += (corner >> axis & 1) * strides[axis];
        }
        for (int axis = 0; at < raster->count && axis < dimension; axis++) {
            gradient.at[axis] += (corner >> axis & 1 ? -1 : 1) * raster->shares[at];
        }
    }
    return vector_scale(gradient, ldexp(1, 1 - dimension));
}

/* Scales the areas so that the magnet's moment is that of its true volume. */
static mpmrt_status lay_patches(magnet *magnet, const raster *raster, double volume) {
    const settings *settings = &magnet->world->settings;
    double filled = 0;
    for (size_t n = 0; n < raster->count; n++) {
        filled += raster->shares[n];
    }
    for (size_t n = 0; n < raster->count; n++) {
        vector gradient = outward_gradient(raster, n, settings->dimension);
        vector at = point_in(raster, n);
        for (int axis = 0; axis < settings->dimension; axis++) {
            at.at[axis] += raster->spacing / 2;
        }
        if (vector_length(gradient) > 0) {
            vector area = vector_scale(gradient, volume / (filled * raster->spacing));
            dynarray_add(&magnet->patches,
                         &(patch){vector_subtract(at, settings->domain.min), area});
        }
    }
    magnet->spacing = raster->spacing;
    return dynarray_check(&magnet->patches, magnet->world->errors);
}

static mpmrt_status discretize_surface(magnet *magnet, const shape *shape) {
    world *world = magnet->world;
    solid solid;
    TRY(measure_solid(world, shape, &solid));
    if (!(solid.volume > 0 && isfinite(solid.volume))) {
        return REFUSE(world->errors, "a magnet needs a volume, and this shape %s",
                      solid.volume > 0 ? "has no bounds: cut it with *"
                                       : "has no inside: give it a thickness with :shell");
    }
    raster raster = raster_around(shape->bounds, solid.volume);
    mpmrt_status status = fill_raster(world, shape, &raster);
    status = status ? status : lay_patches(magnet, &raster, solid.volume);
    free(raster.shares);
    TRY(status);
    size_t count = magnets_of(world)->count + 1;
    size_t charges = magnet->patches.count;
    FOR_EACH(const struct magnet, other, magnets_of(world)) {
        charges += other->patches.count;
    }
    if (charges > MAX_CHARGES || count > MAX_MAGNETS) {
        return REFUSE(world->errors,
                      "a simulation may have %d magnets with %d charges on their surfaces, and "
                      "this would make %zu with %zu",
                      MAX_MAGNETS, MAX_CHARGES, count, charges);
    }
    return MPMRT_OK;
}

/* ---- As an object ---------------------------------------------------------------------------- */

static void magnet_free(void *magnet) {
    dynarray_free(&((struct magnet *)magnet)->patches);
    free(magnet);
}

/* Has the forces found again before the next substep. */
static void magnetism_invalidate(world *world) {
    magnetism_of(world)->interval = (coupling_interval){0};
    world_touch(world);
}

void magnet_mount(magnet *magnet, collider *carrier) {
    magnet_pose from = magnet_pose_at(magnet, 0);
    magnet->carrier = carrier;
    magnet_pose to = magnet_pose_at(magnet, 0);
    quaternion back = quaternion_inverse(to.rotation);
    patch *patches = magnet->patches.items;
    for (size_t i = 0; i < magnet->patches.count; i++) {
        vector at = magnet_to_domain(from, patches[i].at);
        patches[i].at = quaternion_turn(back, vector_subtract(at, to.origin));
        patches[i].area = quaternion_turn(back, quaternion_turn(from.rotation, patches[i].area));
    }
    magnet->magnetisation =
        quaternion_turn(back, quaternion_turn(from.rotation, magnet->magnetisation));
    magnetism_invalidate(magnet->world);
}

mpmrt_status magnet_create(world *world, const mpmrt_entry *settings, void **created) {
    const registry *registry = &world->host->registry;
    int dimension = world->settings.dimension;
    request request;
    const shape *shape = NULL;
    collider *carrier = NULL;
    TRY(params_create(PARAM_TABLE("magnet", params), world->errors, settings, dimension, &request));
    TRY(shape_find(registry, request.shape.handle, dimension, &shape));
    if (request.collider.kind) {
        TRY(registry_find(registry, request.collider.handle, &collider_class, world,
                          (void **)&carrier));
    }
    TRY(list_reserve(magnets_of(world), world->errors));
    magnet *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (magnet){world, 0, NULL, request.magnetisation, DYNARRAY_OF(patch)};
    mpmrt_status status = discretize_surface(made, shape);
    if (status) {
        magnet_free(made);
        return status;
    }
    system_add_part(&magnetism_of(world)->base, made);
    magnet_mount(made, carrier);
    *created = made;
    return MPMRT_OK;
}

static mpmrt_status magnet_serialize(codec *codec, void *magnet) {
    codec_params(codec, stored, &((struct magnet *)magnet)->magnetisation);
    return MPMRT_OK;
}

static mpmrt_status magnet_report(void *object, const char *key, report *report) {
    (void)key;
    params_report(stored, &((const magnet *)object)->magnetisation, report);
    return MPMRT_OK;
}

static mpmrt_status magnet_assign(void *object, const mpmrt_entry *settings) {
    magnet *magnet = object;
    world *world = magnet->world;
    request request = {magnet->magnetisation};
    TRY(refuse_measured(world->errors, settings, (const char *[]){"force", "torque", NULL}));
    TRY(params_assign(PARAM_TABLE("magnet", params), world->errors, settings,
                      world->settings.dimension, &request));
    if (!params_equal(stored, &magnet->magnetisation, &request)) {
        magnetism_invalidate(world);
    }
    magnet->magnetisation = request.magnetisation;
    return MPMRT_OK;
}

static void magnet_remove(void *object) {
    magnet *magnet = object;
    if (magnet->carrier) {
        magnet->carrier->state.magnetic_force = magnet->carrier->state.magnetic_torque =
            (vector){0};
    }
    magnetism_invalidate(magnet->world);
    list_remove(magnets_of(magnet->world), magnet);
    magnet_free(magnet);
}

const object_class magnet_class = {"magnet", magnet_report, magnet_assign, NULL, magnet_remove};

const part_class magnet_parts = {"magnet", "magnets", &magnet_class, magnet_free,
                                 .serialize = magnet_serialize};
