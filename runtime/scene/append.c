#include "scene/append.h"

#include "constitutive/material_use.h"

mpmrt_status append_begin(world *world, new_particles *added, bool emitting, kernel **kernel) {
    particles *particles = &world->particles;
    if (added->count > UINT32_MAX - 1 - particles->ids_used) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "the simulation has run out of particle ids");
    }
    layout_add_body(&added->layout, added->body);
    material_extend_layout(added->material, &added->layout);
    TRY(world_reserve(world, &added->layout, particles->count + added->count));
    material_use(added->material);
    const char *defines = !emitting                    ? "#define EMITTING 0"
                          : world->colliders.count > 0 ? "#define EMITTING 1\n#define COLLIDERS 1"
                                                       : "#define EMITTING 1\n#define COLLIDERS 0";
    TRY(world_kernel(world, "scene/append.comp", defines, kernel));
    kernel_set(*kernel, "first_particle", (double)particles->count);
    kernel_set(*kernel, "first_id", particles->ids_used + 1);
    particles->count += added->count;
    particles->ids_used += (uint32_t)added->count;
    kernel_set(*kernel, "particle_count", (double)particles->count);
    kernel_set(*kernel, "material", added->material->index);
    kernel_set(*kernel, "body", added->body);
    kernel_set(*kernel, "field", added->field);
    kernel_set(*kernel, "share", added->share);
    kernel_set(*kernel, "depth", added->depth);
    kernel_set_all(*kernel, "velocity", added->velocity.at);
    return MPMRT_OK;
}

void append_undo(world *world, size_t count) {
    world->particles.count -= count;
    world->particles.ids_used -= (uint32_t)count;
}
