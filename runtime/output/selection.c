#include "output/selection.h"

#include "scene/body.h"
#include "scene/emitter.h"
#include "scene/materials/material_object.h"

mpmrt_status selection_read(world *world, mpmrt_value material, mpmrt_value body,
                            selection *selection) {
    const registry *registry = &world->host->registry;
    void *found = NULL;
    *selection = (struct selection){0};
    if (material.kind) {
        TRY(registry_find(registry, material.handle, &material_class, world, &found));
        selection->material = ((const struct material *)found)->index + 1;
    }
    if (body.kind) {
        const registry_slot *slot = registry_slot_of(registry, body.handle);
        bool is_emitter = slot && slot->class == &emitter_class;
        TRY(registry_find(registry, body.handle, is_emitter ? &emitter_class : &body_class, world,
                          &found));
        selection->body =
            is_emitter ? ((const emitter *)found)->body : ((const struct body *)found)->id;
    }
    return MPMRT_OK;
}
