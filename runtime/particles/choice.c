#include "particles/choice.h"

#include "scene/body.h"
#include "scene/emitter.h"

mpmrt_status choice_read(world *world, mpmrt_value material, mpmrt_value body, choice *choice) {
    const registry *registry = &world->host->registry;
    void *found = NULL;
    *choice = (struct choice){0};
    if (material.kind) {
        TRY(registry_find(registry, material.handle, &material_class, world, &found));
        choice->material = ((const struct material *)found)->index + 1;
    }
    if (body.kind) {
        const registry_slot *slot = registry_slot_of(registry, body.handle);
        bool is_emitter = slot && slot->class == &emitter_class;
        TRY(registry_find(registry, body.handle, is_emitter ? &emitter_class : &body_class, world,
                          &found));
        choice->body =
            is_emitter ? ((const emitter *)found)->body : ((const struct body *)found)->id;
    }
    return MPMRT_OK;
}
