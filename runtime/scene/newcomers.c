#include "scene/newcomers.h"

#include "constitutive/material_use.h"

mpmrt_status newcomers_admit(world *world, newcomers *newcomers, bool emitting, kernel **kernel) {
    particles *particles = &world->particles;
    if (newcomers->count > UINT32_MAX - 1 - particles->ids_used) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "the simulation has run out of particle ids");
    }
    layout_add_body(&newcomers->layout, newcomers->body);
    material_extend_layout(newcomers->material, &newcomers->layout);
    TRY(world_reserve(world, &newcomers->layout, particles->count + newcomers->count));
    material_use(newcomers->material);
    const char *defines = !emitting                    ? "#define EMITTING 0"
                          : world->colliders.count > 0 ? "#define EMITTING 1\n#define COLLIDERS 1"
                                                       : "#define EMITTING 1\n#define COLLIDERS 0";
    TRY(world_kernel(world, "scene/append.comp", defines, kernel));
    kernel_set(*kernel, "first_particle", (double)particles->count);
    kernel_set(*kernel, "first_id", particles->ids_used + 1);
    particles->count += newcomers->count;
    particles->ids_used += (uint32_t)newcomers->count;
    kernel_set(*kernel, "particle_count", (double)particles->count);
    kernel_set(*kernel, "material", newcomers->material->index);
    kernel_set(*kernel, "body", newcomers->body);
    kernel_set(*kernel, "field", newcomers->field);
    kernel_set(*kernel, "share", newcomers->share);
    kernel_set(*kernel, "depth", newcomers->depth);
    kernel_set_all(*kernel, "velocity", newcomers->velocity.at);
    return MPMRT_OK;
}

void newcomers_turn_away(world *world, size_t count) {
    world->particles.count -= count;
    world->particles.ids_used -= (uint32_t)count;
}
