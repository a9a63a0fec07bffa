#include "scene/materials/stiffness.h"

#include <string.h>

#include "constitutive/liquids.h"
#include "constitutive/material_table.h"
#include "rigid/collider.h"
#include "scene/emitter.h"

/* The square of the speed of sound over that of the flow. */
static const double SQUARED_MACH = 100;

/* In m/s: that of water. A liquid that a piston shuts in would otherwise stiffen without end. */
static const double REAL_SOUND = 1500;

/* A liquid is stiffened once its loads have grown by the first factor, or its mean compression has
 * reached the second figure, which that brings down to the third. */
static const double LOAD_GROWTH = 2, MOST_COMPRESSION = 0.02, USUAL_COMPRESSION = 0.005;

/* Spray is this much faster than the flow that throws it, and compresses nothing. */
static const double SPRAY = 3;

/* The pressure under a free body that is pushed, whose face is taken to be that of a cube. */
static double piston_pressure(const world *world) {
    double pressure = 0;
    for (size_t i = 0; i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        const properties *properties = &collider->state.properties;
        double area = pow(collider->solid.volume, 1 - 1.0 / world->settings.dimension);
        pressure = is_free(properties)
                       ? fmax(pressure, vector_length(properties->applied_force) / area)
                       : pressure;
    }
    return pressure;
}

/* The square of the speed that the material can reach from `speed`. */
static double squared_top_speed(const material *material, double speed, double acceleration) {
    const settings *settings = &material->world->settings;
    double density = material->state.values.density;
    double squared = speed * speed + squared_driven_speed(settings, acceleration) +
                     piston_pressure(material->world) / density;
    squared = squared > 0 ? squared : pow(typical_speed(settings), 2);
    double tension = fmax(surface_tension_of(material), interfacial_tension_of(material));
    return squared + tension / (density * settings->dx); /* that of the smallest drop */
}

/* ---- Before the first substep ---------------------------------------------------------------- */

static void set_provisional(material *material, const particle_extrema *scene) {
    double squared_speed = squared_top_speed(material, scene->speed, scene->acceleration);
    for (int i = 0; i < material->model->own_count; i++) {
        if (material->state.provisional & (1U << i)) {
            material->state.values.own[i].at[0] =
                SQUARED_MACH * squared_speed * material->state.values.density;
            material->state.chosen_for = squared_speed;
            material_mark_stale(material);
        }
    }
}

void material_guess_stiffness(material *material) {
    set_provisional(material, &(particle_extrema){0});
}

mpmrt_status materials_choose_stiffness(world *world) {
    bool any = false;
    for (size_t i = 0; i < world->materials.count; i++) {
        any |= ((material *)world->materials.items[i])->state.provisional != 0;
    }
    if (!any || material_set_of(world)->stiffness_revision == world->revision) {
        return MPMRT_OK;
    }
    extrema extrema;
    TRY(extrema_measure(world, 0, &extrema));
    for (size_t i = 0; i < world->materials.count; i++) {
        set_provisional(world->materials.items[i], &extrema.all);
    }
    material_set_of(world)->stiffness_revision = world->revision;
    return MPMRT_OK;
}

void materials_keep_stiffness(world *world) {
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        material->state.provisional = material->state.used ? 0 : material->state.provisional;
    }
}

/* ---- After it ------------------------------------------------------------------------------- */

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

/* By which it is too soft, or 1. */
static double lacking_factor(const material *material, double modulus, const extrema *extrema) {
    const particle_extrema *all = &extrema->all;
    double density = material->state.values.density;
    double enough_for = modulus / (SQUARED_MACH * density);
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
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        if (follows_loads(material)) {
            double *modulus = material->state.values.own[automatic_bulk_modulus(material)].at;
            double factor = lacking_factor(material, *modulus, extrema);
            TRY(factor > 1.001 ? stiffen(material, modulus, factor) : MPMRT_OK);
        }
    }
    return MPMRT_OK;
}

void materials_check_stiffness(world *world, double speed) {
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        if (!material->state.provisional && material->state.chosen_for > 0 &&
            !follows_loads(material) &&
            squared_fall_speed(&world->settings) + speed * speed >
                10 * material->state.chosen_for) {
            warn(world->errors,
                 "the bulk_modulus of %s was chosen for far %s, so it will compress by much more "
                 "than 1%%; give it one",
                 material->name, speed > 0 ? "lower speeds" : "weaker gravity");
            material->state.chosen_for = 0;
        }
    }
}
