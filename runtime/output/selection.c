#include "output/selection.h"

#include "scene/body.h"
#include "scene/emitter.h"
#include "scene/materials/material_object.h"

mpmrt_status selection_read(world *world, mpmrt_value material, mpmrt_value body,
                            const field_name *names, size_t count, selection *selection) {
    const registry *registry = &world->host->registry;
    void *found = NULL;
    if (material.kind) {
        TRY(registry_find(registry, material.handle, &material_class, world, &found));
        selection->material = ((const struct material *)found)->index + 1;
        TRY(field_read(world, FIELD_MATERIAL, &selection->fields[FIELD_MATERIAL]));
    }
    if (body.kind) {
        const registry_slot *slot = registry_slot_of(registry, body.handle);
        bool is_emitter = slot && slot->class == &emitter_class;
        TRY(registry_find(registry, body.handle, is_emitter ? &emitter_class : &body_class, world,
                          &found));
        selection->body =
            is_emitter ? ((const emitter *)found)->body : ((const struct body *)found)->id;
        TRY(field_read(world, FIELD_BODY, &selection->fields[FIELD_BODY]));
    }
    for (size_t i = 0; i < count; i++) {
        TRY(field_read(world, names[i], &selection->fields[names[i]]));
    }
    return MPMRT_OK;
}

void selection_free(selection *selection) {
    for (int i = 0; i < FIELD_COLUMN; i++) {
        mpmrt_array_free(&selection->fields[i]);
    }
}
