#include "scene/extrema.h"

#include <stdlib.h>
#include <string.h>

#include "constitutive/liquids.h"
#include "constitutive/solids.h"
#include "particles/fields.h"
#include "rigid/collider.h"
#include "scene/emitter.h"
#include "scene/force.h"

/* Reads one material's words of the GPU's table. */
static particle_extrema unpack(const uint32_t *words) {
    particle_extrema found;
#define TAKE(member) memcpy(&found.member, words++, sizeof *words);
#define TAKE_COMPLEMENT(member) memcpy(&found.member, &(uint32_t){~*words++}, sizeof *words);
    EACH_EXTREMUM(TAKE, TAKE_COMPLEMENT, TAKE, TAKE)
    return found;
}

static void include(particle_extrema *all, particle_extrema found) {
#define GREATER(member) all->member = fmaxf(all->member, found.member);
#define LESSER(member) all->member = fminf(all->member, found.member);
#define FIRST(member) all->member = all->member ? all->member : found.member;
#define ADD(member) all->member += found.member;
    EACH_EXTREMUM(GREATER, LESSER, FIRST, ADD)
}

static void include_material(extrema *extrema, const material *material, particle_extrema found) {
    double compression = found.compression / 256.0 / found.count;
    if (follows_loads(material) && compression > extrema->compression) {
        extrema->compression = compression;
        extrema->most_compressed = material->index;
    }
    extrema->can_flow |= can_flow(material);
    extrema->stiffest = found.signal > extrema->all.signal ? material->index : extrema->stiffest;
    include(&extrema->all, found);
    if (material->state.is_coupled_sph) {
        include(&extrema->coupled_sph, found);
    }
    if (found.speed > 0) {
        extrema->least_momentum =
            fmin(extrema->least_momentum, (double)found.speed * found.least_mass);
    }
}

mpmrt_status extrema_measure(world *world, double ahead, extrema *extrema) {
    const particle_extrema none = {
        .least_mass = INFINITY, .least_bulk = INFINITY, .low = {INFINITY, INFINITY, INFINITY}};
    *extrema = (struct extrema){.all = none, .coupled_sph = none, .least_momentum = INFINITY};
    colliders_extrema(world, &extrema->collider_speed, &extrema->collider_acceleration);
    extrema->all.speed = (float)fmax(extrema->collider_speed, emitters_top_speed(world));
    size_t count = world->particles.count;
    if (count == 0) {
        return MPMRT_OK;
    }
    size_t size = world->materials.count * sizeof(uint32_t[EXTREMA_WORDS]);
    size_t per_thread = gpu_items_per_thread(world->gpu, count);
    kernel *kernel = NULL;
    TRY(world_kernel_with_outcome(world, "scene/extrema.comp", "", size, &kernel));
    uint32_t *table = malloc(size);
    if (!table) {
        return OUT_OF_MEMORY(world->errors);
    }
    timer_mark(&world->timer, "survey", 1);
    kernel_set(kernel, "per_thread", (double)per_thread);
    kernel_set(kernel, "ahead", ahead);
    kernel_run(kernel, (count + per_thread - 1) / per_thread);
    timer_pause(&world->timer);
    buffer_read(&world->scratch, 0, size, table);
    for (size_t i = 0; i < world->materials.count; i++) {
        particle_extrema found = unpack(&table[i * EXTREMA_WORDS]);
        if (found.mass > 0) {
            include_material(extrema, world->materials.items[i], found);
        }
    }
    free(table);
    return MPMRT_OK;
}

mpmrt_status extrema_check(world *world, const extrema *extrema) {
    const list *forces = &forces_of(world)->base.parts;
    if (extrema->all.bad_particle) {
        char particle[PARTICLE_NAME_SIZE];
        name_particle(world, ~extrema->all.bad_particle, particle);
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "at t = %.9g s, %s has a speed, stress or state that is NaN or infinite",
                    world->time, particle);
    }
    if (extrema->all.bad_force - 1 < forces->count) {
        const force *force = forces->items[extrema->all.bad_force - 1];
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "at t = %.9g s, the %s gives an acceleration that is NaN or infinite",
                    world->time, force->title);
    }
    return MPMRT_OK;
}
