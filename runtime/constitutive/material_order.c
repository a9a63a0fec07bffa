#include "constitutive/material_order.h"

#include <stdlib.h>

#include "constitutive/material_table.h"
#include "constitutive/material_use.h"

static void renumber(world *world, const list *before) {
    FOR_EACH_MATERIAL_HOOK(world->host->systems, renumber) {
        hooks->renumber(world, before);
    }
    materials_mark_all_stale(world);
}

mpmrt_status materials_put_first(world *world, const list *first) {
    list *all = &world->materials;
    void **ordered = calloc(all->capacity + 1, sizeof *ordered);
    if (!ordered) {
        return OUT_OF_MEMORY(world->errors);
    }
    for (size_t i = 0; i < first->count; i++) {
        ordered[i] = first->items[i];
        ((material *)ordered[i])->index = (uint32_t)i;
    }
    for (size_t i = 0, count = first->count; i < all->count; i++) {
        material *each = all->items[i];
        if (each->index >= first->count || ordered[each->index] != each) {
            each->index = (uint32_t)count;
            ordered[count++] = each;
        }
    }
    renumber(world, all);
    free(all->items);
    all->items = ordered;
    names_rebuild(world);
    return MPMRT_OK;
}

void material_replace(material *made, const material *heir) {
    world *world = made->world;
    for (size_t i = made->index + 1; i < world->materials.count; i++) {
        ((material *)world->materials.items[i])->index--;
    }
    made->index = heir->index;
    renumber(world, &world->materials);
    list_remove(&world->materials, made);
    material_free(made);
    names_rebuild(world);
}

void materials_truncate(world *world, size_t count) {
    errors kept = *world->errors;
    while (world->materials.count > count) {
        material_free(world->materials.items[--world->materials.count]);
    }
    renumber(world, &world->materials);
    names_rebuild(world);
    materials_derive(world);
    *world->errors = kept;
}
