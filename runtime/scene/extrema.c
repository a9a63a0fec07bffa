#include "scene/extrema.h"

#include <stdlib.h>
#include <string.h>

#include "constitutive/liquids.h"
#include "constitutive/solids.h"
#include "particles/fields.h"
#include "rigid/collider.h"
#include "scene/emitter.h"
#include "scene/force.h"

static float from_complement(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = ~bits;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static void include(particle_extrema *all, particle_extrema found) {
    all->speed = fmaxf(all->speed, found.speed);
    all->signal = fmaxf(all->signal, found.signal);
    all->shear = fmaxf(all->shear, found.shear);
    all->stress = fmaxf(all->stress, found.stress);
    all->pressure = fmaxf(all->pressure, found.pressure);
    all->share = fmaxf(all->share, found.share);
    all->mass = fmaxf(all->mass, found.mass);
    all->acceleration = fmaxf(all->acceleration, found.acceleration);
    all->viscosity = fmaxf(all->viscosity, found.viscosity);
    all->ripple = fmaxf(all->ripple, found.ripple);
    for (int axis = 0; axis < 3; axis++) {
        all->low[axis] = fminf(all->low[axis], found.low[axis]);
        all->high[axis] = fmaxf(all->high[axis], found.high[axis]);
    }
    all->strain = fmaxf(all->strain, found.strain);
    all->bulk = fmaxf(all->bulk, found.bulk);
    all->least_bulk = fminf(all->least_bulk, found.least_bulk);
    all->stretch = fmaxf(all->stretch, found.stretch);
    all->unstable = fmaxf(all->unstable, found.unstable);
    all->unsound_force = all->unsound_force ? all->unsound_force : found.unsound_force;
    all->least_mass = fminf(all->least_mass, found.least_mass);
    if (found.unsound_id && !all->unsound_id) {
        all->unsound_id = ~found.unsound_id;
    }
}

static void include_material(extrema *extrema, const material *material, particle_extrema found) {
    found.least_mass = from_complement(found.least_mass);
    found.least_bulk = from_complement(found.least_bulk);
    for (int axis = 0; axis < 3; axis++) {
        found.low[axis] = from_complement(found.low[axis]);
    }
    double compression = found.compression / 256.0 / found.count;
    if (follows_loads(material) && compression > extrema->compression) {
        extrema->compression = compression;
        extrema->most_compressed = material->index;
    }
    extrema->can_flow |= can_flow(material);
    extrema->stiffest = found.signal > extrema->all.signal ? material->index : extrema->stiffest;
    include(&extrema->all, found);
    if (material->state.is_guest) {
        include(&extrema->guests, found);
    }
    if (found.speed > 0) {
        extrema->least_momentum =
            fmin(extrema->least_momentum, (double)found.speed * found.least_mass);
    }
}

mpmrt_status extrema_measure(world *world, double ahead, extrema *extrema) {
    const particle_extrema none = {
        .least_mass = INFINITY, .least_bulk = INFINITY, .low = {INFINITY, INFINITY, INFINITY}};
    *extrema = (struct extrema){.all = none, .guests = none, .least_momentum = INFINITY};
    colliders_extrema(world, &extrema->collider_speed, &extrema->collider_acceleration);
    extrema->all.speed = (float)fmax(extrema->collider_speed, emitters_top_speed(world));
    size_t count = world->particles.count;
    if (count == 0) {
        return MPMRT_OK;
    }
    size_t size = world->materials.count * sizeof(particle_extrema);
    size_t per_thread = gpu_items_per_thread(world->gpu, count);
    kernel *kernel = NULL;
    TRY(buffer_reserve(&world->scratch, size));
    TRY(world_kernel(world, "scene/extrema.comp", "", &kernel));
    particle_extrema *by_material = malloc(size);
    if (!by_material) {
        return OUT_OF_MEMORY(world->errors);
    }
    timer_mark(&world->timer, "survey", 1);
    buffer_clear(&world->scratch);
    kernel_bind(kernel, "extremes", &world->scratch);
    kernel_set(kernel, "per_thread", (double)per_thread);
    kernel_set(kernel, "ahead", ahead);
    kernel_run(kernel, (count + per_thread - 1) / per_thread);
    timer_pause(&world->timer);
    buffer_read(&world->scratch, 0, size, by_material);
    for (size_t i = 0; i < world->materials.count; i++) {
        if (by_material[i].mass > 0) {
            include_material(extrema, world->materials.items[i], by_material[i]);
        }
    }
    free(by_material);
    return MPMRT_OK;
}

mpmrt_status extrema_check(world *world, const extrema *extrema) {
    if (extrema->all.unsound_id) {
        char particle[PARTICLE_NAME_SIZE];
        name_particle(world, extrema->all.unsound_id, particle);
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "at t = %.9g s, %s has a speed, stress or state that is NaN or infinite",
                    world->time, particle);
    }
    if (extrema->all.unsound_force - 1 < world_parts(world, "forces")->count) {
        const force *force = world_parts(world, "forces")->items[extrema->all.unsound_force - 1];
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "at t = %.9g s, the %s gives an acceleration that is NaN or infinite",
                    world->time, force->title);
    }
    return MPMRT_OK;
}
