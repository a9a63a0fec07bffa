#include "scene/materials/stiffness.h"

#include "constitutive/liquids.h"
#include "constitutive/material_table.h"
#include "rigid/collider.h"
#include "scene/emitter.h"

/* (speed of sound / speed of flow)^2. A Mach number of 0.1 compresses a liquid by about 1%. */
static const double SQUARED_SOUND_RATIO = 100;

/* The speed of sound in water, in m/s. Without this cap, a liquid that a piston shuts in would
 * stiffen without end. */
static const double REAL_SOUND = 1500;

/* A liquid is stiffened when its loads have grown by LOAD_GROWTH, or when its mean compression
 * exceeds MOST_COMPRESSION, which stiffening then brings down to USUAL_COMPRESSION. */
static const double LOAD_GROWTH = 2, MOST_COMPRESSION = 0.02, USUAL_COMPRESSION = 0.005;

/* Spray is this much faster than the flow that throws it, and compresses nothing. */
static const double SPRAY = 3;

/* The greatest pressure under a free collider with an applied force, taking each to be a cube. */
static double piston_pressure(const world *world) {
    double pressure = 0;
    FOR_EACH(const collider, each, &world->colliders) {
        double area = pow(each->solid.volume, 1 - 1.0 / world->settings.dimension);
        double force = vector_length(each->state.properties.applied_force);
        pressure = is_free(&each->state.properties) ? fmax(pressure, force / area) : pressure;
    }
    return pressure;
}

/* The squared speed that the material can reach from `speed`, under the scene's loads. */
static double squared_top_speed(const material *material, double speed, double acceleration) {
    const settings *settings = &material->world->settings;
    double density = material->state.values.density;
    double squared = speed * speed + squared_driven_speed(settings, acceleration) +
                     piston_pressure(material->world) / density;
    squared = squared > 0 ? squared : pow(typical_speed(settings), 2);
    double tension = fmax(surface_tension_of(material), interfacial_tension_of(material));
    return squared + tension / (density * settings->dx); /* the capillary speed of one cell */
}

/* ---- Before the first substep ---------------------------------------------------------------- */

static void fit_moduli(material *material, const particle_extrema *scene) {
    double squared_speed = squared_top_speed(material, scene->speed, scene->acceleration);
    for (int i = 0; i < material->model->own_count; i++) {
        if (material->state.follows_scene & (1U << i)) {
            material->state.values.own[i].at[0] =
                SQUARED_SOUND_RATIO * squared_speed * material->state.values.density;
            material->state.chosen_for = squared_speed;
            material_mark_stale(material);
        }
    }
}

void material_guess_stiffness(material *material) {
    fit_moduli(material, &(particle_extrema){0});
}

mpmrt_status materials_choose_stiffness(world *world) {
    bool any = false;
    FOR_EACH(const material, each, &world->materials) {
        any |= each->state.follows_scene != 0;
    }
    if (!any || material_set_of(world)->stiffness_revision == world->revision) {
        return MPMRT_OK;
    }
    extrema extrema;
    TRY(extrema_measure(world, 0, &extrema));
    FOR_EACH(material, each, &world->materials) {
        fit_moduli(each, &extrema.all);
    }
    material_set_of(world)->stiffness_revision = world->revision;
    return MPMRT_OK;
}

void materials_freeze_stiffness(world *world) {
    FOR_EACH(material, each, &world->materials) {
        each->state.follows_scene = each->state.used ? 0 : each->state.follows_scene;
    }
}

/* ---- After the first substep ----------------------------------------------------------------- */

static mpmrt_status stiffen(material *material, double *modulus, double factor) {
    world *world = material->world;
    kernel *kernel = NULL;
    TRY(world_kernel(world, "constitutive/stiffen.comp", "", &kernel));
    kernel_set(kernel, "stiffened", material->index);
    kernel_set(kernel, "factor", factor);
    kernel_run(kernel, world->particles.count);
    *modulus *= factor;
    material->state.chosen_for *= factor;
    material_mark_stale(material);
    world_touch(world);
    return MPMRT_OK;
}

/* The factor by which the modulus is too low. It is at most 1 if the modulus is enough. */
static double needed_factor(const material *material, double modulus, const extrema *extrema) {
    const particle_extrema *all = &extrema->all;
    double density = material->state.values.density;
    double enough_for = modulus / (SQUARED_SOUND_RATIO * density);
    double imposed = fmax(fmax(extrema->collider_speed, emitters_top_speed(material->world)),
                          all->speed / SPRAY);
    double factor = 1;
    if (squared_top_speed(material, imposed, all->acceleration) > LOAD_GROWTH * enough_for) {
        factor = squared_top_speed(material, all->speed, all->acceleration) / enough_for;
    }
    if (extrema->most_compressed == material->index && extrema->compression > MOST_COMPRESSION) {
        factor = fmax(factor, extrema->compression / USUAL_COMPRESSION);
    }
    return fmin(factor, density * REAL_SOUND * REAL_SOUND / modulus);
}

mpmrt_status materials_follow_loads(world *world, const extrema *extrema) {
    FOR_EACH(material, each, &world->materials) {
        if (follows_loads(each)) {
            double *modulus = each->state.values.own[automatic_bulk_modulus(each)].at;
            double factor = needed_factor(each, *modulus, extrema);
            TRY(factor > 1.001 ? stiffen(each, modulus, factor) : MPMRT_OK);
        }
    }
    return MPMRT_OK;
}

void materials_warn_if_too_soft(world *world, double speed) {
    FOR_EACH(material, each, &world->materials) {
        if (!each->state.follows_scene && each->state.chosen_for > 0 && !follows_loads(each) &&
            squared_fall_speed(&world->settings) + speed * speed > 10 * each->state.chosen_for) {
            warn(world->errors,
                 "the bulk_modulus of %s was chosen for far %s, so it will compress by much more "
                 "than 1%%; give it one",
                 each->name, speed > 0 ? "lower speeds" : "weaker gravity");
            each->state.chosen_for = 0;
        }
    }
}
