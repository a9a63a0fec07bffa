#include "world/scene_signature.h"

#include "base/array.h"
#include "constitutive/material.h"
#include "rigid/collider.h"

static int64_t count_role(const world *world, role role) {
    int64_t count = 0;
    for (size_t i = 0; i < world->all_colliders.count; i++) {
        count += ((const collider *)world->all_colliders.items[i])->role == role;
    }
    return count;
}

int64_t parts_made(const world *world, part_kind kind) {
    const int64_t made[PART_KINDS] = {(int64_t)world->materials.count,
                                      world->bodies_made,
                                      world->forces_made,
                                      world->emitters_made,
                                      world->script_kernels_made,
                                      count_role(world, ROLE_COLLIDER),
                                      count_role(world, ROLE_SINK),
                                      world->heaters_made,
                                      world->airs_made,
                                      world->magnets_made,
                                      world->nets_made};
    return made[kind];
}

headcount headcount_of(const mpmrt_array *positions) {
    headcount count = {(double)positions->count};
    for (size_t row = 0; row < positions->count; row++) {
        count.sum = vector_add_scaled(count.sum, 1, array_vector(positions, row));
    }
    return count;
}

void signature_add(world *world, const mpmrt_array *positions, headcount whole) {
    scene_signature *opening = &world->opening;
    if (world->steps == 0) {
        opening->whole.particles += whole.particles;
        opening->whole.sum = vector_add_scaled(opening->whole.sum, 1, whole.sum);
        opening->whole.doubt += whole.doubt;
    }
    for (size_t row = 0; world->steps == 0 && row < positions->count; row++) {
        vector x = array_vector(positions, row);
        opening->box = opening->particles++ == 0 ? (bounds){x, x} : opening->box;
        opening->sum = vector_add_scaled(opening->sum, 1, x);
        bounds_include(&opening->box, x);
    }
}

scene_signature signature_of(const world *world) {
    scene_signature scene_signature = world->opening;
    for (int kind = 0; world->steps == 0 && kind < PART_KINDS; kind++) {
        scene_signature.made[kind] = parts_made(world, (part_kind)kind);
    }
    for (size_t i = 0; world->steps == 0 && i < world->materials.count; i++) {
        scene_signature.made[PART_MATERIAL] -= is_stand_in(world->materials.items[i]);
    }
    return scene_signature;
}
