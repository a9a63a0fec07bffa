/* The table of hooks through which the world reaches its materials. */
#include <stdlib.h>

#include "constitutive/material_table.h"
#include "constitutive/model_glsl.h"
#include "scene/materials/saved_materials.h"
#include "scene/materials/stiffness.h"

static int64_t count_materials(const world *world, bool by_script) {
    int64_t count = 0;
    FOR_EACH(const material, each, &world->materials) {
        count += !(by_script && is_unclaimed_phase(each));
    }
    return count;
}

static void materials_init(system_state *system) {
    ((material_set *)system)->table = world_buffer(system->world, "materials");
}

static void materials_free(system_state *system) {
    list_free(&system->world->materials, material_free);
    buffer_release(&((material_set *)system)->table);
    free(((material_set *)system)->names);
}

static mpmrt_status materials_refresh(system_state *system) {
    return materials_choose_stiffness(system->world);
}

const system_class materials_system = {
    .name = "materials",
    .size = sizeof(material_set),
    .parts = &(const part_class){"material", "materials", .count_made = count_materials},
    .init = materials_init,
    .free = materials_free,
    .refresh = materials_refresh,
    .write_glsl = materials_write_glsl,
    .bind = materials_bind,
    .serialize = materials_serialize,
};
